import type { MessageTypes } from '#event-types/pure';
import type { AccountFrom } from '#platform/pure';
import type { ParsedBytes } from '../domain/parse-message-bytes.js';
import type { RecordHeader } from '../domain/provenance.js';
import { findAccount } from './account-from.js';
import { attributesOfRecord } from './cloud-event-headers.js';
import { isTombstone } from './connect-envelope.js';
import { objectIn } from './embedded-json.js';
import { readMessage, type ReadContext, type Reading } from './read-message.js';
import { headerText } from './record-text.js';
import { parseRecordBytes } from './registry-framing.js';

/** All of a Kafka record but its value, and what it is read by. */
export interface RecordContext {
  topic: string;
  /** The record's own time, or what stands in for it. */
  time: Date;
  key: Buffer | null;
  /** A function, because most records are read without them. */
  headers: () => readonly RecordHeader[];
  accountFrom: AccountFrom | null;
  types: MessageTypes;
  /** Why the Schema Registry could not make JSON of the record. */
  undecodable?: string;
}

export function contextOf({ topic, time, key, headers, accountFrom, types }: RecordContext): ReadContext {
  return {
    types,
    topic,
    receivedAt: time,
    attributes: () => attributesOfRecord(headers()),
    eventType: () => headerText(headers(), 'eventType'),
    account: accountFrom ? () => findAccount(accountFrom, key, headers()) : undefined,
  };
}

export interface RecordReading extends Reading {
  /** The value is Connect's envelope around nothing. It is no message, and nothing to set aside. */
  tombstone?: boolean;
}

export function readRecord(value: Buffer, record: RecordContext): RecordReading {
  const context = contextOf(record);
  const { undecodable: message } = record;
  const parsed: ParsedBytes = message
    ? { ok: false, errors: [{ field: 'message', message }] }
    : parseRecordBytes(value);
  // Without `schemas.enable`, Kafka Connect writes a JSON column as a string that holds the JSON.
  const embedded = parsed.ok && typeof parsed.value === 'string' ? objectIn('message', parsed.value) : null;
  const json = embedded?.ok ? embedded : parsed;
  const reading = readMessage(json.ok ? json.value : null, context);
  if (json.ok && reading.fields !== null) return reading;

  // The value cannot be read, but the key or the headers may still say whose the record is and which event it is.
  const tombstone = json.ok && isTombstone(json.value);
  return { ...readMessage({}, context), validation: json.ok ? reading.validation : json, tombstone };
}
