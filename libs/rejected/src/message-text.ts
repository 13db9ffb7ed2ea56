import {
  contextOf,
  isConnectEnvelope,
  isOutboxEnvelope,
  isStructured,
  parseMessageBytes,
  readRecord,
  respell,
  withoutFrame,
  type Fields,
} from '#messages/pure';
import { isObject } from '#platform/pure';
import { memberText } from './member-text.js';
import type { KeptRecord } from './kept-record.js';

/** A string, Connect's envelope, an outbox's, and the string in that. */
const MOST_LAYERS = 4;

function parse(text: string): unknown {
  const parsed = parseMessageBytes(Buffer.from(text));
  return parsed.ok ? parsed.value : undefined;
}

function innermost(outer: string): string {
  let text = outer;
  for (let layer = 0; layer < MOST_LAYERS; layer++) {
    const value = parse(text);
    if (typeof value === 'string') text = value;
    else if (isConnectEnvelope(value) || isOutboxEnvelope(value)) text = memberText(text, 'payload') ?? text;
    else break;
  }
  return text;
}

/** The JSON of `members` without its closing brace, ready for more. */
const opening = (members: Fields): string => `${JSON.stringify(members).slice(0, -1)},`;

/**
 * A record's message as text to correct and redrive: out of its framing and envelopes, with what its topic, key and
 * headers say written into it. It is cut and joined as text, so that a number or a fault in the JSON stays as it was.
 * Null for Avro or Protobuf.
 */
export function messageText(value: Buffer, record: KeptRecord): string | null {
  const json = withoutFrame(value);
  if (!json) return null;
  const text = innermost(new TextDecoder().decode(json));
  const own = parse(text);
  if (isObject(own) && isStructured(own)) return text;

  const { fields, cloudEvent } = readRecord(value, record);
  // With an attribute missing, the event would look whole and could go to another URL than its producer meant.
  if (cloudEvent && record.attributesLost) return text;
  if (cloudEvent) return `${opening({ specversion: '1.0', ...contextOf(record).attributes?.() })}"data":${text}}`;

  if (!isObject(own) || !isObject(fields) || Object.keys(own).length === 0) return text;
  const named = respell(own).fields;
  const added = ['event', 'account_id'].filter((name) => !(name in named) && typeof fields[name] === 'string');
  if (added.length === 0) return text;
  return opening(Object.fromEntries(added.map((name) => [name, fields[name]]))) + text.trimStart().slice(1);
}
