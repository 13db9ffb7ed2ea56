import type { Append, NewEvent } from '#event-store';
import { MESSAGE_LIMITS } from '#messages';
import { arrayOf, bulk, checkPeriod, firstUuidAt, fromUuid, isId, NotFoundError, toUuid } from '#platform';
import type { RejectedRecordAction } from './events.js';
import { ERASE_RECORD } from './stored-bytes.js';

export const REJECTED_STATUSES = ['open', 'redriven', 'dismissed'] as const;
export type RejectedStatus = (typeof REJECTED_STATUSES)[number];

export const KEPT_STATES = ['whole', 'cut_short', 'erased'] as const;
export type KeptState = (typeof KEPT_STATES)[number];

/**
 * SQL for how much of a record's value is left. A value is cut only when it is over the limit, which is then also the
 * reason for rejecting it, so this holds for the rows of every version.
 */
export const KEPT = `
  CASE WHEN raw IS NULL THEN 'erased'
    WHEN octet_length(raw) > ${MESSAGE_LIMITS.messageBytes} AND reason LIKE 'message: is too large%' THEN 'cut_short'
    ELSE 'whole' END`;

export interface RejectedFilter {
  status?: RejectedStatus;
  topic?: string;
  account_id?: string;
  job_id?: string;
  batch_id?: string;
  since?: Date;
  until?: Date;
}

/** The SQL for a filter, with its values added to `values`. It names only what is given, so that an index can serve. */
export function matching(filter: RejectedFilter, values: unknown[]): string {
  checkPeriod(filter);
  const { status, topic, account_id, job_id, batch_id, since, until } = filter;
  const tests = Object.entries({
    'status =': status,
    'topic =': topic,
    'account_id =': account_id,
    'job_id =': job_id,
    'batch_id =': batch_id,
    'id >=': since && firstUuidAt(since),
    'id <': until && firstUuidAt(until),
  }).flatMap(([test, value]) => (value === undefined ? [] : `${test} $${values.push(value)}`));
  return tests.join(' AND ') || 'true';
}

export function recordNotFound(): NotFoundError {
  return new NotFoundError('There is no such rejected record. One that is closed may have been archived.');
}

export function recordUuid(id: string): string {
  if (!isId('rej', id)) throw recordNotFound();
  return toUuid(id);
}

/** A row that the transaction has locked. */
export interface LockedRecord {
  id: string;
  /** That of the last event on its stream. */
  version: number;
  status: RejectedStatus;
  account_id: string | null;
}

const updateRejected = bulk(
  'update-rejected',
  { id: 'uuid', version: 'int', status: 'text', message_id: 'uuid', account_id: 'text' },
  ({ rows }) => `
    UPDATE rejected_messages AS m
    SET version = r.version, status = r.status, message_id = r.message_id, account_id = r.account_id,
      former_account_id = nullif(m.account_id, r.account_id)
    FROM ${rows} WHERE m.id = ANY($1::uuid[]) AND m.id = r.id`,
);

const STATUS_AFTER: Record<RejectedRecordAction['type'], RejectedStatus> = {
  RecordRedriven: 'redriven',
  RecordRejectedAgain: 'open',
  RecordDismissed: 'dismissed',
};

/** Appends an event to each record's stream, and brings its row in line. */
export function saveActions(
  tx: Append,
  actions: readonly { record: LockedRecord; action: RejectedRecordAction }[],
  actor: string,
): void {
  if (actions.length === 0) return;
  const events = actions.map(({ record, action }): NewEvent & RejectedRecordAction => ({
    stream: fromUuid('rej', record.id),
    version: record.version + 1,
    accountId: record.account_id,
    occurredAt: tx.now,
    actor,
    ...action,
  }));
  const rows = events.map((event) => ({
    id: event.stream,
    version: event.version,
    account_id: event.accountId,
    status: STATUS_AFTER[event.type],
    message_id: event.type === 'RecordRedriven' ? event.data.message_id : null,
  }));
  tx.send(updateRejected(rows));
  const erased = events.flatMap(({ type, data, stream }) =>
    type === 'RecordRedriven' && data.account_closed ? stream : [],
  );
  if (erased.length > 0) {
    tx.send({
      text: `UPDATE rejected_messages SET ${ERASE_RECORD} WHERE id = ANY($1::uuid[])`,
      values: [arrayOf('uuid', erased)],
    });
  }
  tx.append(events);
}
