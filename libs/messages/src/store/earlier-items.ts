import type { MessageFacts } from '#deliveries';
import { readFirstEvents } from '#event-store';
import { BUILT_IN_TYPES } from '#event-types';
import { arrayOf, bulk, fromUuid, type Session } from '#platform';
import type { CountedAs } from '../domain/batch.js';
import { FACTS_STREAM, isOfJob } from './message-rows.js';

export type JobOfBatch = Record<'account_id' | 'batch_id' | 'job_id', string>;

/** An earlier message of a job, by the stream that has its facts. */
export type Report = JobOfBatch & { stream: string };

const selectReports = bulk(
  'find-counted-jobs',
  { account_id: 'text', batch_id: 'text', job_id: 'text' },
  ({ rows }) => `
    SELECT r.*, found.stream FROM ${rows}, LATERAL (
      -- Written so that the planner can only use messages_by_job: by another index it would walk the batch for each job.
      SELECT ${FACTS_STREAM} AS stream FROM messages AS m
      WHERE ${isOfJob('r.job_id')} AND hashtext(coalesce(batch_id, '')) = hashtext(r.batch_id)
        AND (batch_id = r.batch_id AND account_id = r.account_id AND event = ANY('{${BUILT_IN_TYPES.join()}}')) IS TRUE
      OFFSET 0
    ) AS found`,
);

export function findReports(session: Session, jobs: readonly JobOfBatch[]): Promise<Report[]> {
  return session.query<Report>(selectReports(jobs));
}

/** What these reports said, in the order in which they were committed. */
export async function readReports(
  session: Session,
  reports: readonly Report[],
): Promise<{ report: Report; said: CountedAs | 'unstated' }[]> {
  const byStream = new Map(reports.map((report) => [report.stream, report]));
  const events = await readFirstEvents(session, [...byStream.keys()]);
  return events
    .sort((a, b) => a.position - b.position)
    .flatMap(({ stream, dataText }) => {
      const report = byStream.get(stream);
      const { message } = JSON.parse(dataText) as { message: MessageFacts };
      return report ? { report, said: message.item ?? 'unknown' } : [];
    });
}

/** Those of these messages whose own URL was unusable. */
export async function withUnusableUrl(session: Session, messageIds: readonly string[]): Promise<Set<string>> {
  if (messageIds.length === 0) return new Set();
  const rows = await session.query<{ id: string }>({
    name: 'find-unusable-urls',
    text: `SELECT id FROM messages WHERE id = ANY($1::uuid[]) AND reason = 'invalid_webhook_url'`,
    values: [arrayOf('uuid', messageIds)],
  });
  return new Set(rows.map(({ id }) => fromUuid('msg', id)));
}
