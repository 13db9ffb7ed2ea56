const MAX_HEADERS = 20;
/** Many servers refuse a request whose headers pass 8 KiB, and ours and the URL need room too. */
const MAX_TOTAL_LENGTH = 4096;

const NAME = /^[\w!#$%&'*+.^`|~-]{1,128}$/;
const VALUE = /^[\t\x20-\x7e]*$/;

/** Headers that we set, and those that change how the request is framed or carried. */
const RESERVED_PREFIXES = ['x-pdfrelay-', 'webhook-', 'proxy-'];
const RESERVED_NAMES = new Set([
  'connection',
  'content-encoding',
  'content-length',
  'content-type',
  'expect',
  'host',
  'keep-alive',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
  'user-agent',
]);

/** Finds what would make an endpoint's extra headers fail when sent. No message quotes a value: they hold tokens. */
export function checkCustomHeaders(headers: Record<string, unknown>): { field: string; message: string }[] {
  const entries = Object.entries(headers);
  if (entries.length > MAX_HEADERS) return [{ field: 'headers', message: `must have at most ${MAX_HEADERS} entries` }];

  const errors: { field: string; message: string }[] = [];
  const seen = new Set<string>();
  let length = 0;
  for (const [name, value] of entries) {
    const message = nameProblem(name, seen) ?? valueProblem(value);
    if (message !== null) errors.push({ field: `headers.${name.slice(0, 128)}`, message });
    seen.add(name.toLowerCase());
    length += name.length + (typeof value === 'string' ? value.length : 0);
  }
  if (length > MAX_TOTAL_LENGTH) {
    errors.push({ field: 'headers', message: `must have at most ${MAX_TOTAL_LENGTH} characters of names and values` });
  }
  return errors;
}

function nameProblem(name: string, seen: ReadonlySet<string>): string | null {
  if (!NAME.test(name)) return 'is not a header name: use up to 128 ASCII letters, digits and hyphens';
  const lower = name.toLowerCase();
  if (RESERVED_NAMES.has(lower) || RESERVED_PREFIXES.some((prefix) => lower.startsWith(prefix))) {
    return 'is reserved for the sender: choose another name';
  }
  return seen.has(lower) ? 'is given twice: header names ignore case' : null;
}

function valueProblem(value: unknown): string | null {
  if (typeof value !== 'string') return 'must be a string';
  return VALUE.test(value) ? null : 'must be printable ASCII on one line: encode other text, for example as base64';
}
