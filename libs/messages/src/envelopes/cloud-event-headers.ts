import type { IncomingHttpHeaders } from 'node:http';
import type { RecordHeader } from '../domain/provenance.js';
import type { Attributes } from './cloud-event.js';
import { textOf } from './record-text.js';

// In binary mode a CloudEvent's attributes travel as headers, and the value or body is its data.

/** Kafka's binding has `ce_` and HTTP's has `ce-`. Bridges between the two pass either on. */
const PREFIX = /^ce[_-]/i;

export function isAttributeHeader(name: string): boolean {
  return PREFIX.test(name);
}

/** Null unless the headers are a CloudEvent's. Of two with one name the last counts, as in Kafka's own clients. */
function attributesIn(headers: (readonly [name: string, value: string | null])[]): Attributes | null {
  const attributes = Object.fromEntries(
    headers.map(([name, value]) => [name.replace(PREFIX, '').toLowerCase(), value]),
  );
  return 'specversion' in attributes || 'type' in attributes ? attributes : null;
}

export function attributesOfRecord(headers: readonly RecordHeader[]): Attributes | null {
  return attributesIn(
    headers.flatMap(({ name, value }) => (value && isAttributeHeader(name) ? [[name, textOf(value)] as const] : [])),
  );
}

export function attributesOfRequest(headers: IncomingHttpHeaders): Attributes | null {
  return attributesIn(
    Object.entries(headers).flatMap(([name, value]) =>
      typeof value === 'string' && isAttributeHeader(name) ? [[name, decodeHeader(name, value)] as const] : [],
    ),
  );
}

/**
 * HTTP's binding has senders percent-encode values, but not every SDK does, and decoding a URL that was not encoded
 * would change its query. One that was encoded has each of its own `%` as `%25`, so a URL with no `%25` is right as it is.
 */
function decodeHeader(name: string, value: string): string {
  const text = /^".*"$/.test(value) ? value.slice(1, -1).replace(/\\(.)/g, '$1') : value;
  if (name === 'ce-webhookurl' && text.includes('://') && !text.includes('%25')) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    // A `%` that begins no escape: the sender did not encode this value.
    return text;
  }
}
