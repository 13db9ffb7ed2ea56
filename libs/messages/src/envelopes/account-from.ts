import type { AccountFrom } from '#platform/pure';
import type { RecordHeader } from '../domain/provenance.js';
import { isConnectEnvelope } from './connect-envelope.js';
import { parseRecordBytes } from './registry-framing.js';

/** The account that a record names outside its value. Null if nothing is there. */
export interface OutsideAccount {
  id: string | null;
  /** Where it was looked for, in words. */
  place: string;
}

export function findAccount(from: AccountFrom, key: Buffer | null, headers: readonly RecordHeader[]): OutsideAccount {
  if (from.in === 'key') return { id: textOf(key), place: "the record's key" };
  const header = headers.findLast(({ name }) => name.toLowerCase() === from.name.toLowerCase());
  return { id: textOf(header?.value ?? null), place: `the header ${from.name}` };
}

/** A producer that wraps its values mostly wraps its keys in the same way. */
function textOf(bytes: Buffer | null): string | null {
  if (bytes === null) return null;
  const parsed = parseRecordBytes(bytes);
  const value = parsed.ok ? parsed.value : null;
  if (typeof value === 'string') return value.trim();
  if (!isConnectEnvelope(value)) return bytes.toString().trim();
  const { payload } = value;
  return typeof payload === 'string' || Number.isSafeInteger(payload) ? String(payload).trim() : null;
}
