import { SqlMigration } from '#platform';

export class IndexErasure1798156803500 extends SqlMigration {
  protected readonly sql = `
    -- Finds the event that erased a message, so that one event can stand for hundreds. No other index can serve
    -- this predicate, which keeps the planner from parsing every erasure instead. A pending list would be merged, all
    -- at once, by an append that holds the counter.
    CREATE INDEX events_by_erased_message ON events USING gin ((data::jsonb -> 'message_ids'))
      WITH (fastupdate = off) WHERE left(stream, 4) = 'era_';
    CREATE INDEX rejected_messages_with_raw ON rejected_messages (id) WHERE raw IS NOT NULL;`;
}
