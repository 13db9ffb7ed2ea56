import { ACCOUNT_ID, ACCOUNT_ID_PATTERN, EVENT_TYPES, isEventType } from '#accounts/pure';
import type { FieldError, NewEndpoint } from '#client/rest';
import { AddressPolicy, checkCustomHeaders, hasUnescapedPassword, parseWebhookUrl } from '#sender';

/** A field that is `undefined` was left out of the line, and stays on the server as it is. */
export interface AccountLine {
  id: string;
  name?: string;
  secret?: string;
  endpoints: NewEndpoint[];
}

/** A bad line still has an `id`, if that could be read. No error quotes a value: most of them are secret. */
export type ParsedLine = { ok: true; account: AccountLine } | { ok: false; id: string | null; errors: FieldError[] };

const ACCOUNT_FIELDS = ['account_id', 'id', 'name', 'secret', 'endpoints'];
const ENDPOINT_FIELDS = ['url', 'event_types', 'enabled', 'description', 'rate_limit', 'headers'];

/** Which addresses are allowed is each server's own setting, so only what none of them could use is refused here. */
const ANY_ADDRESS = new AddressPolicy({ allowedNetworks: ['0.0.0.0/0', '::/0'], allowHttp: true });

/** Applies the API's rules before anything is sent, so that a dry run finds what a real one would. */
export function parseLine(value: unknown): ParsedLine {
  const errors: FieldError[] = [];
  if (!isObject(value)) return { ok: false, id: null, errors: [{ field: '', message: 'must be a JSON object' }] };

  const fields = new Fields(value, ACCOUNT_FIELDS, '', errors);
  const idField = 'id' in value && !('account_id' in value) ? 'id' : 'account_id';
  const id = fields.required(idField, isAccountId, `${ACCOUNT_ID.shape.rule}, as a string`);
  if ('id' in value && value.id !== value[idField]) fields.refuse('id', 'differs from account_id: give only one');
  const name = fields.text('name', 256);
  const secret = fields.optional('secret', isSecret, 'must be 16 to 256 printable ASCII characters');
  const list = fields.optional('endpoints', isList, 'must be a list of objects') ?? [];
  const endpoints = list.flatMap((item, index) => parseEndpoint(item, `endpoints[${index}]`, errors) ?? []);

  if (id === undefined || errors.length > 0) return { ok: false, id: id ?? null, errors };
  return { ok: true, account: { id, name: name ?? undefined, secret: secret ?? undefined, endpoints } };
}

function parseEndpoint(value: unknown, field: string, errors: FieldError[]): NewEndpoint | null {
  if (!isObject(value)) {
    errors.push({ field, message: 'must be an object with a url' });
    return null;
  }
  const fields = new Fields(value, ENDPOINT_FIELDS, `${field}.`, errors);
  const url = parseUrl(fields);
  const types = fields.optional('event_types', isEventTypes, `must be null or a list of ${EVENT_TYPES.join(', ')}`);
  const settings = {
    event_types: types && [...new Set(types)],
    enabled: fields.optional('enabled', isBoolean, 'must be true or false, without quotes') ?? undefined,
    description: fields.text('description', 1000),
    rate_limit: fields.optional('rate_limit', isRateLimit, 'must be a whole number from 1 to 100000, without quotes'),
    headers: parseHeaders(fields),
  };
  return url === undefined ? null : { url, ...settings };
}

/** Gives the URL as the server would save it. */
function parseUrl(fields: Fields): string | undefined {
  const text = fields.required('url', isString, 'must be a string');
  if (text === undefined) return undefined;
  if (hasUnescapedPassword(text)) {
    return fields.refuse('url', 'seems to have a #, /, ? or \\ in its password: write them as %23, %2F, %3F and %5C');
  }
  const parsed = parseWebhookUrl(text, ANY_ADDRESS);
  return parsed.ok ? parsed.url.href : fields.refuse('url', parsed.reason);
}

function parseHeaders(fields: Fields): NewEndpoint['headers'] {
  const headers = fields.optional('headers', isTextMap, 'must be an object whose values are strings');
  for (const { field, message } of checkCustomHeaders(headers ?? {})) {
    // A name that is no header's may be a whole header line, token included.
    fields.refuse(/^[\w.-]+$/.test(field) ? field : 'headers', message);
  }
  return headers;
}

/** Reads an object's fields, and notes what is wrong with them. */
class Fields {
  constructor(
    private readonly values: Record<string, unknown>,
    known: readonly string[],
    private readonly prefix: string,
    private readonly errors: FieldError[],
  ) {
    // Passing over a misspelt "secret" would give the customer a secret that they do not have.
    for (const name of Object.keys(values).filter((name) => !known.includes(name))) {
      this.refuse(name.slice(0, 40), `is not a known field (${known.join(', ')})`);
    }
  }

  required<Value>(name: string, is: (value: unknown) => value is Value, rule: string): Value | undefined {
    const value = this.values[name];
    if (value === undefined || value === null) return this.refuse(name, 'is required');
    return is(value) ? value : this.refuse(name, rule);
  }

  optional<Value>(name: string, is: (value: unknown) => value is Value, rule: string): Value | null | undefined {
    const value = this.values[name];
    return value === undefined || value === null || is(value) ? value : this.refuse(name, rule);
  }

  text(name: string, maxLength: number): string | null | undefined {
    const text = this.optional(name, isString, 'must be a string');
    if (typeof text !== 'string') return text;
    if (text.includes('\0')) return this.refuse(name, 'must not contain a NUL character');
    if (!text.isWellFormed()) return this.refuse(name, 'must be well-formed Unicode, with no lone surrogate');
    return [...text].length <= maxLength ? text : this.refuse(name, `must be at most ${maxLength} characters`);
  }

  refuse(name: string, message: string): undefined {
    this.errors.push({ field: this.prefix + name, message });
    return undefined;
  }
}

const isString = (value: unknown): value is string => typeof value === 'string';
const isBoolean = (value: unknown): value is boolean => typeof value === 'boolean';
const isList = (value: unknown): value is unknown[] => Array.isArray(value);
const isSecret = (value: unknown): value is string => isString(value) && /^[ -~]{16,256}$/.test(value);

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isTextMap(value: unknown): value is Record<string, string> {
  return isObject(value) && Object.values(value).every(isString);
}

function isAccountId(value: unknown): value is string {
  return isString(value) && ACCOUNT_ID_PATTERN.test(value) && value !== '.' && value !== '..';
}

function isEventTypes(value: unknown): value is (typeof EVENT_TYPES)[number][] {
  return isList(value) && value.every(isEventType);
}

function isRateLimit(value: unknown): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= 100_000;
}
