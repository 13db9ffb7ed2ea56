import { isObject, type FieldError } from '#platform/pure';
import { respell, type Fields, type Respelt } from '../domain/field-names.js';
import { validateMessage, type Validation } from '../domain/validate-message.js';
import type { OutsideAccount } from './account-from.js';
import { asAttributeError } from './cloud-event.js';
import { outboxType, typeAtEndOf } from './type-names.js';
import { hasMessageData, unwrap, type Carrier, type Unwrapped } from './unwrap.js';

export interface ReadContext extends Omit<Carrier, 'anySpelling'> {
  /** The time of a message that gives none. */
  receivedAt: Date;
  /** The account of a message that gives none. */
  account?: () => OutsideAccount;
  /** The header in which an outbox gives the type. */
  eventType?: () => string | null;
}

export interface Reading extends Pick<Unwrapped, 'fields' | 'cloudEvent'> {
  validation: Validation;
}

/** A message's fields with what its record adds. */
interface Filled {
  fields: Fields;
  /** Where the account was looked for, if the message gave none. */
  outside?: OutsideAccount;
}

function fillIn(own: Fields, { eventType }: Unwrapped, context: ReadContext): Filled {
  const outside = (own.account_id ?? null) === null ? context.account?.() : undefined;
  const fields = outside ? { ...own, account_id: outside.id } : own;
  if ((own.event ?? null) !== null) return { fields, outside };
  const event =
    outboxType(eventType ?? context.eventType?.(), context.types) ?? typeAtEndOf(context.topic, context.types);
  return { fields: { ...fields, event }, outside };
}

function isComplete(fields: Fields, { cloudEvent }: Unwrapped, context: ReadContext): boolean {
  const hasData = cloudEvent ? hasMessageData(fields, context) : isObject(fields.data);
  return hasData && context.types.catalogue.canPublish(fields.event) && typeof fields.account_id === 'string';
}

/**
 * Unwraps and validates what JSON.parse gave. Kafka, HTTP, a redrive and `publish --check` all read with this. Where
 * the exact spellings make a complete message, they alone decide its dedup key, which may be stored already.
 */
export function readMessage(value: unknown, context: ReadContext): Reading {
  const exact = unwrap(value, context);
  if (!isObject(exact.fields)) return judge(exact, null, context);
  const filled = fillIn(exact.fields, exact, context);
  if (isComplete(filled.fields, exact, context))
    return judge(exact, { ...filled, ...respell(filled.fields, true) }, context);

  const loose = unwrap(value, { ...context, anySpelling: true });
  const respelt = respell(isObject(loose.fields) ? loose.fields : {});
  return judge(loose, { ...respelt, ...fillIn(respelt.fields, loose, context) }, context);
}

function judge(unwrapped: Unwrapped, message: (Filled & Respelt) | null, context: ReadContext): Reading {
  const { cloudEvent, errors: envelopeErrors } = unwrapped;
  const fields = message?.fields ?? unwrapped.fields;
  const refusal = envelopeErrors?.length ? envelopeErrors : message?.conflicts.map(describeConflict);
  if (refusal?.length) return { validation: { ok: false, errors: refusal }, fields, cloudEvent };

  const validation = validateMessage(fields, context);
  if (validation.ok) {
    if (message?.warnings.length)
      validation.message.warnings = [...message.warnings, ...(validation.message.warnings ?? [])];
    return { validation, fields, cloudEvent };
  }
  const errors = validation.errors.map((error) => (message?.outside ? naming(message.outside, error) : error));
  return { validation: { ok: false, errors: cloudEvent ? errors.map(asAttributeError) : errors }, fields, cloudEvent };
}

function describeConflict({ field, first }: Respelt['conflicts'][number]): FieldError {
  const fromRecord = first === 'event' || first === 'account_id' ? ' (in the message, or from its record)' : '';
  return { field, message: `is another spelling of ${first}${fromRecord}, with a different value` };
}

function naming({ place }: OutsideAccount, { field, message }: FieldError): FieldError {
  return { field, message: field === 'account_id' ? `${message}, in the message or in ${place}` : message };
}
