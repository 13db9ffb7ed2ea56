import type { MessageTypes } from '#event-types/pure';
import { sha256Hex, type FieldError } from '#platform/pure';
import type { ParsedBytes } from '../domain/parse-message-bytes.js';
import { objectIn } from './embedded-json.js';
import { typeAtEndOf } from './type-names.js';

/** By the names that CloudEvents gives them. From headers, every value is text. */
export type Attributes = Record<string, unknown>;

/** The attribute that each field of a message comes from. CloudEvents allows no underscore in a name. */
const ATTRIBUTE_OF: Record<string, string | undefined> = {
  event: 'type',
  timestamp: 'time',
  account_id: 'accountid',
  webhook_url: 'webhookurl',
  batch_size: 'batchsize',
  item_events: 'itemevents',
};

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';

/** Reads `"3"` as 3 and `"true"` as true. Anything else is left for validation to refuse. */
function typed(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const text = value.trim().toLowerCase();
  if (text === 'true' || text === 'false') return text === 'true';
  return /^\d+$/.test(text) ? Number(text) : value;
}

/**
 * A digest, because a source may be longer than a message's `id` may be. It is kept in history and compared with later
 * events for ever, so the way that it is made must never change.
 */
function dedupId(source: string, id: string): string {
  return `ce_${sha256Hex(JSON.stringify([source, id])).slice(0, 32)}`;
}

export const isStructured = (value: Record<string, unknown>): boolean => typeof value.specversion === 'string';

/** The object that a CloudEvent carries. */
export function dataOf({ data, data_base64 }: Attributes): ParsedBytes {
  return (data ?? null) === null && isText(data_base64)
    ? objectIn('data_base64', Buffer.from(data_base64, 'base64'))
    : objectIn('data', data);
}

/** The message that a CloudEvent stands for, as far as it can be read, and what is wrong with it as a CloudEvent. */
export function fromCloudEvent(
  event: Attributes,
  content: ParsedBytes,
  types: MessageTypes,
): { fields: Record<string, unknown>; errors: FieldError[] } {
  const { type, source, id, time, accountid, webhookurl, batchsize, itemevents, ...others } = event;
  const errors = Object.entries({ source, id }).flatMap(([field, value]) =>
    isText(value) ? [] : { field, message: 'is required in a CloudEvent, and must be a string' },
  );
  if (!content.ok) errors.push(...content.errors);
  // The others stay, and each extension is one more spelling of its field, so that two with different values are refused.
  const fields = {
    ...others,
    // Never left out, or the topic's name would stand in for a type that is not one of ours.
    event: typeAtEndOf(type, types) ?? '',
    id: isText(source) && isText(id) ? dedupId(source, id) : null,
    timestamp: time,
    data: content.ok ? content.value : null,
    data_base64: undefined,
    account_id: others.account_id ?? accountid,
    webhook_url: others.webhook_url ?? webhookurl,
    batch_size: typed(others.batch_size ?? batchsize),
    item_events: typed(others.item_events ?? itemevents),
    ...('account_id' in others && { accountid }),
    ...('webhook_url' in others && { webhookurl }),
    ...('batch_size' in others && { batchsize: typed(batchsize) }),
    ...('item_events' in others && { itemevents: typed(itemevents) }),
  };
  return { fields, errors };
}

/** An error about a message's field, in the words of the CloudEvent that its producer wrote. */
export function asAttributeError({ field, message }: FieldError): FieldError {
  return {
    field: ATTRIBUTE_OF[field] ?? field,
    message: field === 'event' ? `${message}, after any dotted prefix` : message,
  };
}
