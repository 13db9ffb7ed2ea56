import { ReceiptVerificationError } from './failure.js';

const FORMAT = 'pdfrelay-webhooks/receipt/v1';

/** Far more than the largest body with thousands of attempts. */
export const MAX_RECEIPT_BYTES = 16 * 1024 * 1024;

export interface ReceiptFile {
  events: { leaf: string; proof: string[] }[];
  body: string | null;
  checkpoint: { size: number; root: string; note: string; public_key: string };
}

function notAReceipt(why: string): ReceiptVerificationError {
  return new ReceiptVerificationError('format', `This is not a receipt as the service writes it: ${why}.`);
}

/** A field that nothing checks could say anything to a person who reads the file, so none is let through. */
function fieldsOf(value: unknown, what: string, names: readonly string[]): Record<string, unknown> {
  const fields: Record<string, unknown> = typeof value === 'object' ? { ...value } : {};
  if (Object.keys(fields).length === names.length && names.every((name) => name in fields)) return fields;
  throw notAReceipt(`${what} must have exactly the fields ${names.join(', ')}`);
}

function textOf(value: unknown, what: string): string {
  // Half a surrogate pair would be hashed as U+FFFD, and so could take that character's place.
  if (typeof value === 'string' && value.isWellFormed()) return value;
  throw notAReceipt(`${what} must be text`);
}

function listOf(value: unknown, what: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw notAReceipt(`${what} must be a list`);
}

/** Takes a byte order mark, and the UTF-16 that Windows PowerShell's `>` writes. */
function decode(file: string | Uint8Array): string {
  if (typeof file === 'string') return file.replace(/^\uFEFF/, '');
  return new TextDecoder(file[0] === 0xff && file[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(file);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw notAReceipt('it is not JSON, or it is cut short');
  }
}

function countQuotes(json: string): number {
  return json.replace(/\\./g, '').split('"').length;
}

/** Checks only the shape. White space and the order of fields are free, so a reformatted receipt still reads. */
export function readReceipt(file: string | Uint8Array): ReceiptFile {
  if (file.length > MAX_RECEIPT_BYTES) throw notAReceipt('it is larger than 16 MiB');
  const text = decode(file);
  const json = parseJson(text);
  const { format, events, body, checkpoint } = fieldsOf(json, 'it', ['format', 'events', 'body', 'checkpoint']);
  if (format !== FORMAT) throw notAReceipt(`its format is not ${FORMAT}`);
  const { size, root, note, public_key } = fieldsOf(checkpoint, 'checkpoint', ['size', 'root', 'note', 'public_key']);
  if (typeof size !== 'number' || !Number.isSafeInteger(size)) throw notAReceipt('size must be a whole number');

  const receipt: ReceiptFile = {
    events: listOf(events, 'events').map((event) => {
      const { leaf, proof } = fieldsOf(event, 'each event', ['leaf', 'proof']);
      return { leaf: textOf(leaf, 'leaf'), proof: listOf(proof, 'proof').map((hash) => textOf(hash, 'each hash')) };
    }),
    body: body === null ? null : textOf(body, 'body'),
    checkpoint: {
      size,
      root: textOf(root, 'root'),
      note: textOf(note, 'note'),
      public_key: textOf(public_key, 'public_key'),
    },
  };
  // Of a field that is given twice, JSON.parse keeps the last, and a person reads the first.
  if (countQuotes(text) !== countQuotes(JSON.stringify(json))) throw notAReceipt('a field is given twice');
  return receipt;
}
