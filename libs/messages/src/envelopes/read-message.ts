import type { FieldError } from '#platform/pure';
import { isObject, validateMessage, type Validation } from '../domain/validate-message.js';
import type { OutsideAccount } from './account-from.js';
import { asAttributeError } from './cloud-event.js';
import { typeAtEndOf } from './type-names.js';
import { unwrap, type Carrier, type Unwrapped } from './unwrap.js';

export interface ReadContext extends Carrier {
  /** The time of a message that gives none. */
  receivedAt: Date;
  /** The account of a message that gives none. */
  account?: () => OutsideAccount;
}

export interface Reading extends Omit<Unwrapped, 'errors'> {
  validation: Validation;
}

/** Unwraps and validates what JSON.parse gave. Kafka, HTTP, a redrive and `publish --check` all read with this. */
export function readMessage(value: unknown, context: ReadContext = { receivedAt: new Date() }): Reading {
  const { fields: given, errors: envelopeErrors, cloudEvent } = unwrap(value, context);
  const own = isObject(given) ? given : null;
  const outside = own && (own.account_id ?? null) === null ? context.account?.() : undefined;
  const fields = outside ? { ...own, account_id: outside.id } : given;
  if (envelopeErrors?.length) return { validation: { ok: false, errors: envelopeErrors }, fields, cloudEvent };

  const defaultEvent = own?.event ? undefined : typeAtEndOf(context.topic);
  const validation = validateMessage(fields, { receivedAt: context.receivedAt, defaultEvent });
  if (validation.ok) return { validation, fields, cloudEvent };

  const errors = validation.errors.map((error) => (outside ? naming(outside, error) : error));
  const named = cloudEvent === 'whole' ? errors.map(asAttributeError) : errors;
  return { validation: { ok: false, errors: named }, fields, cloudEvent };
}

function naming({ place }: OutsideAccount, { field, message }: FieldError): FieldError {
  return { field, message: field === 'account_id' ? `${message}, in the message or in ${place}` : message };
}
