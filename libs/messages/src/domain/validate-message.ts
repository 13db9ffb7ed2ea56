import { BUILT_IN_TYPES, type MessageTypes } from '#event-types/pure';
import { ACCOUNT_ID_PATTERN, isObject, type FieldError } from '#platform/pure';
import { describeDataFault, findDataFault, isNestedTooDeep } from './check-data.js';
import { KNOWN_FIELDS, type Fields } from './field-names.js';
import { MESSAGE_LIMITS, outgoingBody, toSeconds, type Message } from './message.js';
import { tooLarge } from './parse-message-bytes.js';
import { parseTimestamp } from './timestamp.js';

export type Validation = { ok: true; message: Message } | { ok: false; errors: FieldError[] };

export interface MessageContext {
  /** The time of a message that gives none. */
  receivedAt: Date;
  types: MessageTypes;
}

/** Control characters, and halves of a surrogate pair that stand alone. */
const NOT_TEXT = /[\p{Cc}\p{Cs}]/u;

/** Null for a good id. */
export function idProblem(id: string): string | null {
  const { idCharacters } = MESSAGE_LIMITS;
  if (id === '' || (id.length > idCharacters && [...id.slice(0, idCharacters * 2 + 1)].length > idCharacters)) {
    return `must be 1 to ${idCharacters} characters long`;
  }
  return NOT_TEXT.test(id) ? 'must be well-formed text with no control character' : null;
}

/** Each method gives a field's value, or null after noting what is wrong with it. Null input means absent. */
class Reader {
  readonly errors: FieldError[] = [];

  refuse(field: string, message: string): null {
    this.errors.push({ field, message });
    return null;
  }

  required<T>(field: string, value: unknown, is: (value: unknown) => value is T, mustBe: string): T | null {
    return is(value)
      ? value
      : this.refuse(field, `${(value ?? null) === null ? 'is required, and ' : ''}must be ${mustBe}`);
  }

  optional<T>(field: string, value: unknown, is: (value: unknown) => value is T, mustBe: string): T | null {
    return (value ?? null) === null ? null : this.required(field, value, is, mustBe);
  }

  id(field: string, value: unknown): string | null {
    const id = this.required(field, value, isString, 'a string');
    const problem = id === null ? null : idProblem(id);
    return problem ? this.refuse(field, problem) : id;
  }

  time(field: string, value: unknown): Date | null {
    const text =
      typeof value === 'number' ? value.toFixed(0) : this.optional(field, value, isString, 'an ISO 8601 time');
    const parsed = text === null ? null : parseTimestamp(text);
    return parsed && (parsed.ok ? parsed.time : this.refuse(field, parsed.reason));
  }
}

const isString = (value: unknown): value is string => typeof value === 'string';
const hasText = (value: unknown): boolean => isString(value) && value !== '';
const isBoolean = (value: unknown): value is boolean => typeof value === 'boolean';
const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) > 0;
export const isAccountId = (value: unknown): value is string => isString(value) && ACCOUNT_ID_PATTERN.test(value);

/** The rule is kept in history with each rejected record, so a long catalogue is not spelt out. */
function readType(read: Reader, value: unknown, { catalogue }: MessageTypes): string | null {
  if (catalogue.canPublish(value)) return value;
  const { publishable } = catalogue;
  const rule = `one of ${publishable.length > 12 ? 'the types in /v1/event-types' : publishable.join(', ')}`;
  return read.required('event', value, (name) => catalogue.canPublish(name), rule);
}

function readIds(read: Reader, event: string, data: Fields): Pick<Message, 'jobId' | 'batchId'> {
  // A job need not be in a batch, so its `batch_id` is a free field unless it holds some text.
  const isBuiltIn = BUILT_IN_TYPES.includes(event);
  const inBatch = (isBuiltIn && event.startsWith('batch.')) || hasText(data.batch_id);
  const ofJob = isBuiltIn ? event !== 'batch.completed' : hasText(data.job_id);
  return {
    jobId: ofJob ? read.id('data.job_id', data.job_id) : null,
    batchId: inBatch ? read.id('data.batch_id', data.batch_id) : null,
  };
}

/** Each known field has a limit of its own; only ignored ones and the URL can make a message too large. */
function checkSize(read: Reader, fields: Fields): void {
  const longUrl = isString(fields.webhook_url) && fields.webhook_url.length > 2048;
  if (!longUrl && Object.keys(fields).every((name) => KNOWN_FIELDS.has(name))) return;
  if (Object.values(fields).some(isNestedTooDeep)) {
    read.refuse('message', `is nested deeper than ${MESSAGE_LIMITS.nesting} levels`);
    return;
  }
  const bytes = Buffer.byteLength(JSON.stringify(fields));
  if (bytes > MESSAGE_LIMITS.messageBytes) read.refuse('message', tooLarge(bytes, MESSAGE_LIMITS.messageBytes));
}

/** Takes a message out of its envelope, in the exact spellings. Errors name the field and the rule, never the value: they are kept in history. */
export function validateMessage(value: unknown, context: MessageContext): Validation {
  if (!isObject(value)) return { ok: false, errors: [{ field: 'message', message: 'must be a JSON object' }] };
  const read = new Reader();
  const event = readType(read, value.event, context.types);
  const accountId = read.required('account_id', value.account_id, isAccountId, '1 to 128 of A-Z a-z 0-9 _ . : -');
  const data = read.required('data', value.data, isObject, 'an object');
  const ids = event && data ? readIds(read, event, data) : null;
  const key = (value.id ?? null) === null ? null : read.id('id', value.id);
  const timestamp = toSeconds(read.time('timestamp', value.timestamp) ?? context.receivedAt);
  const webhookUrl = read.optional('webhook_url', value.webhook_url, isString, 'a string')?.trim() || null;
  const itemEvents = read.optional('item_events', value.item_events, isBoolean, 'true or false');
  const batchSize = read.optional('batch_size', value.batch_size, isCount, 'a positive whole number');
  const dataFault = data && findDataFault(data);
  if (dataFault) read.errors.push(describeDataFault(dataFault));
  if (read.errors.length === 0 && (key ?? ids?.jobId ?? ids?.batchId ?? null) === null) {
    read.refuse('id', 'is required to tell duplicates, unless data has a job_id or a batch_id as a string');
  }
  if (read.errors.length === 0) checkSize(read, value);
  if (!event || !accountId || !data || !ids || read.errors.length > 0) return { ok: false, errors: read.errors };

  const body = outgoingBody(event, timestamp, data);
  const bytes = Buffer.byteLength(body);
  if (bytes > MESSAGE_LIMITS.bodyBytes) {
    const message = `makes an outgoing body that ${tooLarge(bytes, MESSAGE_LIMITS.bodyBytes)}`;
    return { ok: false, errors: [{ field: 'data', message }] };
  }
  const saysNoOutcome = event === 'batch.item.completed' && (data.status ?? null) === null;
  const failed = saysNoOutcome ? null : event === 'job.failed' || data.status === 'failed';
  const { jobId, batchId } = ids;
  const message: Message = {
    event,
    accountId,
    key,
    jobId,
    batchId,
    timestamp,
    webhookUrl,
    itemEvents,
    batchSize,
    failed,
    body,
  };
  const misfits = context.types.misfits(event, data);
  if (misfits.length === 0) return { ok: true, message };
  if (context.types.catalogue.get(event)?.enforce) return { ok: false, errors: [...misfits] };
  return { ok: true, message: { ...message, warnings: [...misfits] } };
}
