import { ACCOUNTS, newAccountIdProblem } from '#accounts';
import { isMisfit } from '#event-types';
import { isRefusedData, postgresError, type FieldError, type Statement } from '#platform';
import type { Provenance } from '../domain/provenance.js';
import type { Validation } from '../domain/validate-message.js';
import type { Arrival } from './draft.js';
import type { Outcome } from './message-writer.js';
import type { OwnUrls } from './own-urls.js';
import { TooManyDeliveries } from './record-arrivals.js';

// The steps before and after `Intake`, which are the same for a published message and a redriven record.

export function namesUnreachableAccount(validation: Validation): boolean {
  return validation.ok && newAccountIdProblem(validation.message.accountId) !== null;
}

/** Refuses messages that would create an account with an id that no URL can reach. One that exists goes on working. */
export async function refuseUnreachableAccounts(
  validations: Validation[],
  query: (statement: Statement) => Promise<{ id: string }[]>,
): Promise<Validation[]> {
  const ids = validations.flatMap((one) => (one.ok && namesUnreachableAccount(one) ? one.message.accountId : []));
  if (ids.length === 0) return validations;
  const existing = await query({ text: `SELECT id FROM ${ACCOUNTS} AS a WHERE id = ANY($1::text[])`, values: [ids] });
  return validations.map((one): Validation => {
    const id = one.ok ? one.message.accountId : '';
    const message = existing.some((account) => account.id === id) ? null : newAccountIdProblem(id);
    return message ? { ok: false, errors: [{ field: 'account_id', message }] } : one;
  });
}

/** Null unless the message is valid. */
export function arrivalOf(
  validation: Validation | undefined,
  { actor, source }: Provenance,
  ownUrls: OwnUrls,
  recordedIn?: string,
  typesRevision?: string,
): Arrival | null {
  if (!validation?.ok) return null;
  const { message } = validation;
  const ownUrl = message.webhookUrl === null ? null : ownUrls.judge(message.webhookUrl);
  return { message, actor, source, recordedIn, typesRevision, ownUrl };
}

/** An outcome for each message, given those of the valid ones. */
export function outcomesOf(validations: readonly Validation[], recorded: readonly Outcome[]): Outcome[] {
  let next = 0;
  return validations.map((validation): Outcome => {
    if (!validation.ok) return { status: 'rejected', errors: validation.errors };
    const outcome = recorded[next++];
    if (!outcome) throw new Error('a message was given no outcome');
    const { warnings } = validation.message;
    return warnings?.length && outcome.status !== 'rejected' ? { ...outcome, warnings } : outcome;
  });
}

/** A message that was recorded although it does not fit its schema. */
export interface Misfit {
  event: string;
  account_id: string;
  message_id: string;
  warnings: FieldError[];
}

export function misfitsAmong(validations: readonly Validation[], outcomes: readonly Outcome[]): Misfit[] {
  const misfits: Misfit[] = [];
  validations.forEach((one, i) => {
    const outcome = outcomes[i];
    if (!one.ok || !one.message.warnings?.some(isMisfit)) return;
    if (outcome?.status !== 'accepted' && outcome?.status !== 'skipped') return;
    const { event, accountId, warnings } = one.message;
    misfits.push({ event, account_id: accountId, message_id: outcome.id, warnings });
  });
  return misfits;
}

/** Whether a transaction with fewer of the messages might not fail like this. */
export function isCausedByMessages(error: unknown): boolean {
  return isRefusedData(error) || error instanceof TooManyDeliveries;
}

/** What is wrong with a message that fails even alone. */
export function refusal(error: unknown): FieldError[] {
  return [{ field: 'message', message: `was refused by the database (SQLSTATE ${postgresError(error)?.code})` }];
}
