import type { RecordHeader } from '../domain/provenance.js';
import { isConnectEnvelope } from './connect-envelope.js';
import { parseRecordBytes } from './registry-framing.js';

/** The text in a record's key or header. A producer that writes its values as JSON mostly writes these so too. */
export function textOf(bytes: Buffer): string | null {
  const text = bytes.toString();
  if (!/["{]/.test(text)) return text;
  const parsed = parseRecordBytes(bytes);
  const value = parsed.ok ? parsed.value : null;
  if (typeof value === 'string') return value;
  if (!isConnectEnvelope(value)) return text;
  const { payload } = value;
  const isText = typeof payload === 'string' || typeof payload === 'boolean' || Number.isSafeInteger(payload);
  return isText ? String(payload) : null;
}

/** Of two headers with one name the last counts, as in Kafka's own clients. */
export function headerText(headers: readonly RecordHeader[], name: string): string | null {
  const value = headers.findLast((header) => header.name.toLowerCase() === name.toLowerCase())?.value;
  return value ? textOf(value) : null;
}
