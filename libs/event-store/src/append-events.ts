import { bulk, type Statement } from '#platform';
import type { NewEvent } from './event.js';

const insertEvents = bulk(
  'append-events',
  {
    n: 'int',
    stream: 'text',
    version: 'int',
    type: 'text',
    account_id: 'text',
    occurred_at: 'timestamptz',
    actor: 'text',
    data: 'text',
  },
  ({ rows }) => `
    WITH counter AS (
      UPDATE event_counter SET position = position + cardinality($1::int[])
      RETURNING position - cardinality($1::int[]) AS before
    ), inserted AS (
      INSERT INTO events (position, stream, version, type, account_id, occurred_at, actor, data)
      SELECT (SELECT before FROM counter) + n, stream, version, type, account_id, occurred_at, actor, data
      FROM ${rows}
    )
    SELECT before::float8 FROM counter`,
);

/**
 * Takes the counter's lock, which every other writer waits for: COMMIT must be the next statement. Its one row has
 * the position `before` the first of the events.
 */
export function appendEvents(events: readonly NewEvent[]): Statement {
  return insertEvents(
    events.map((event, i) => ({
      n: i + 1,
      stream: event.stream,
      version: event.version,
      type: event.type,
      account_id: event.accountId,
      occurred_at: event.occurredAt,
      actor: event.actor,
      data: JSON.stringify(event.data),
    })),
  );
}
