import type { StoredEvent } from '../event.js';

/**
 * Exactly one event carries a message's own facts, however often the message is delivered, replayed or resent: one of
 * these types, with an object under `message`.
 */
const TYPES = ['DeliveryRequested', 'MessageSkipped'];

/** Inside a JSON string every quote is escaped, so this text can only be the field's name. */
const FIELD = '"message":{';

/** As a SQL condition on `events`. IS TRUE keeps the planner from walking the types instead of the account. */
export const BEGINS_MESSAGE = `(type IN ('${TYPES.join("', '")}') AND strpos(data, '${FIELD}') > 0) IS TRUE`;

export function beginsMessage({ type, dataText }: StoredEvent): boolean {
  return TYPES.includes(type) && dataText.includes(FIELD);
}
