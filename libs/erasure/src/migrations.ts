import type { QueryRunner } from 'typeorm';
import { readEvents } from '#event-store';
import { sessionOf, SqlMigration } from '#platform';
import { erasureRow, saveErasures } from './erasure-rows.js';
import type { PayloadsErased } from './events.js';

/** An event lists up to 500 messages. */
const EVENTS_A_PAGE = 1000;

class IndexErasure1798156803500 extends SqlMigration {
  protected readonly sql = `
    -- Finds the event that erased a message, so that one event can stand for hundreds. No other index can serve
    -- this predicate, which keeps the planner from parsing every erasure instead. A pending list would be merged, all
    -- at once, by an append that holds the counter.
    CREATE INDEX events_by_erased_message ON events USING gin ((data::jsonb -> 'message_ids'))
      WITH (fastupdate = off) WHERE left(stream, 4) = 'era_';
    CREATE INDEX rejected_messages_with_raw ON rejected_messages (id) WHERE raw IS NOT NULL;`;
}

class CreateErasures1798300008500 extends SqlMigration {
  protected readonly sql = `
    -- Derived: one row for each PayloadsErased.
    CREATE TABLE erasures (
      id uuid PRIMARY KEY,
      message_ids uuid[] NOT NULL
    );
    DROP INDEX events_by_erased_message;`;

  override async up(runner: QueryRunner): Promise<void> {
    await super.up(runner);
    const session = sessionOf(runner);
    for (let after: number | undefined = 0; after !== undefined;) {
      const events = await readEvents(session, { type: 'PayloadsErased', after, limit: EVENTS_A_PAGE });
      const rows = events.map(({ stream, dataText }) => erasureRow(stream, JSON.parse(dataText) as PayloadsErased));
      await session.query(saveErasures(rows));
      after = events[EVENTS_A_PAGE - 1]?.position;
    }
  }
}

class IndexErasures1798300008501 extends SqlMigration {
  protected readonly sql = `
    -- Finds the event that erased a message. Without fastupdate, no lookup has to read through a list of pending entries.
    CREATE INDEX erasures_by_message ON erasures USING gin (message_ids) WITH (fastupdate = off);`;
}

class CreateClosings1798400001010 extends SqlMigration {
  protected readonly sql = `
    -- One row for each closed account, until nothing is left to erase of it.
    CREATE TABLE closings (
      account_id text COLLATE "C" PRIMARY KEY,
      actor text NOT NULL,
      closed_at timestamptz NOT NULL,
      pass_at timestamptz NOT NULL,
      since timestamptz,
      cursor text,
      oldest_spared timestamptz
    );`;
}

class FinishOldClosings1799000000402 extends SqlMigration {
  protected readonly sql = `
    -- Closing also ends an account's open batches and rejected records, so those that still have some get another pass.
    INSERT INTO closings (account_id, actor, closed_at, pass_at)
    SELECT id, 'system', now(), now() FROM accounts
    WHERE closed_at IS NOT NULL AND id IN (
      SELECT account_id FROM batches WHERE message_id IS NULL
      UNION SELECT account_id FROM rejected_messages WHERE status = 'open' OR raw IS NOT NULL
    )
    ON CONFLICT (account_id) DO NOTHING;`;
}

export const erasureMigrations = [
  IndexErasure1798156803500,
  CreateErasures1798300008500,
  IndexErasures1798300008501,
  CreateClosings1798400001010,
  FinishOldClosings1799000000402,
];
