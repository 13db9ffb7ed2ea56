import { SqlMigration } from '#platform';
import { archiveMigrations } from './archive/migrations.js';

class CreateMessages1798156803000 extends SqlMigration {
  protected readonly sql = `
    -- Derived from a message's first event, and never changed. delivery_ids are those that it began with.
    CREATE TABLE messages (
      id uuid PRIMARY KEY,
      dedup_key uuid NOT NULL UNIQUE,
      created_at timestamptz NOT NULL,
      "timestamp" timestamptz NOT NULL,
      item_events boolean,
      own_url boolean NOT NULL,
      test boolean NOT NULL,
      account_id text COLLATE "C" NOT NULL,
      status text COLLATE "C" NOT NULL,
      event text COLLATE "C" NOT NULL,
      job_id text COLLATE "C",
      batch_id text COLLATE "C",
      reason text,
      detail text,
      delivery_ids uuid[] NOT NULL
    );
    -- As with deliveries, a list merges the newest ids of each combination that it wants.
    CREATE INDEX messages_listed ON messages (account_id, status, event, id);
    CREATE INDEX messages_by_job ON messages (job_id, coalesce(batch_id, '')) WHERE job_id IS NOT NULL;
    CREATE INDEX messages_by_batch ON messages (batch_id, id) WHERE batch_id IS NOT NULL;

    -- Derived: one row is the fold of one stream.
    CREATE TABLE batches (
      id uuid PRIMARY KEY,
      created_at timestamptz NOT NULL,
      updated_at timestamptz NOT NULL,
      size bigint,
      version integer NOT NULL,
      completed_items integer NOT NULL,
      failed_items integer NOT NULL,
      url_message_id uuid,
      message_id uuid,
      account_id text COLLATE "C" NOT NULL,
      batch_id text COLLATE "C" NOT NULL
    ) WITH (fillfactor = 80);

    -- Primary. raw is sealed, and null once erased.
    CREATE TABLE rejected_messages (
      id uuid PRIMARY KEY,
      record_key uuid NOT NULL UNIQUE,
      created_at timestamptz NOT NULL,
      "offset" bigint NOT NULL,
      partition integer NOT NULL,
      topic text NOT NULL,
      account_id text COLLATE "C",
      job_id text COLLATE "C",
      reason text NOT NULL,
      raw bytea
    );
    CREATE INDEX rejected_messages_by_account ON rejected_messages (account_id, id);
    CREATE INDEX rejected_messages_by_job ON rejected_messages (job_id, id);`;
}

class NarrowMessages1798300004000 extends SqlMigration {
  protected readonly sql = `
    -- An id begins with its time of creation. delivery_ids is null when the only delivery has the message's own digits.
    ALTER TABLE messages DROP created_at, ALTER delivery_ids DROP NOT NULL, ADD warnings text;

    DROP INDEX messages_listed, messages_by_job;
    CREATE INDEX messages_listed ON messages (
      list_key(account_id, status, event, '00000000-0000-0000-0000-000000000000'), id_order(id)
    );
    -- Hashes, which are shorter than the ids. A query compares the ids as well.
    CREATE INDEX messages_by_job ON messages (hashtext(job_id), hashtext(coalesce(batch_id, ''))) WHERE job_id IS NOT NULL;
    ALTER INDEX messages_pkey SET (fillfactor = 100);
    ANALYZE messages;`;
}

class AddBatchToRejected1798300004500 extends SqlMigration {
  protected readonly sql = `
    -- Stays null for the records that are here already: their bytes are sealed.
    ALTER TABLE rejected_messages ADD batch_id text COLLATE "C";
    CREATE INDEX rejected_messages_by_batch ON rejected_messages (batch_id, id) WHERE batch_id IS NOT NULL;`;
}

class AddRejectedStatus1798400002000 extends SqlMigration {
  protected readonly sql = `
    -- version is that of the last event on the record's stream, and message_id what a redrive made of it.
    -- metadata is the record's key, headers and time: sealed, and erased together with raw.
    ALTER TABLE rejected_messages
      ADD status text COLLATE "C" NOT NULL DEFAULT 'open', ADD version integer NOT NULL DEFAULT 1,
      ADD message_id uuid, ADD metadata bytea;
    CREATE INDEX rejected_messages_open ON rejected_messages (id) WHERE status = 'open';`;
}

class IndexOpenBatches1798400002001 extends SqlMigration {
  protected readonly sql = `
    -- Counting an item changes none of these columns, so it still updates the row without touching an index.
    CREATE INDEX batches_open ON batches (created_at, id) WHERE message_id IS NULL;`;
}

class MarkDerivedCompletions1799000000400 extends SqlMigration {
  protected readonly sql = `ALTER TABLE batches ADD derived boolean NOT NULL DEFAULT false;`;
}

class OwnCorrectedRecords1799000000401 extends SqlMigration {
  protected readonly sql = String.raw`
    -- The account that a record named, if it was corrected to another.
    ALTER TABLE rejected_messages ADD former_account_id text COLLATE "C";
    CREATE INDEX rejected_messages_by_former_account ON rejected_messages (former_account_id, id)
      WHERE former_account_id IS NOT NULL;
    UPDATE rejected_messages AS r SET former_account_id = r.account_id, account_id = m.account_id
    FROM messages AS m WHERE m.id = r.message_id AND m.account_id <> r.account_id;

    -- The keys of data are part of the payload.
    UPDATE rejected_messages
    SET reason = regexp_replace(reason, 'data(\.[^ .[]+|\[\d+\]|\["(\\.|[^"\\])*"\])+(?=: is beyond )', 'a number in data')
    WHERE raw IS NULL AND reason LIKE '%: is beyond %';`;
}

export const messagesMigrations: (new () => SqlMigration)[] = [
  CreateMessages1798156803000,
  NarrowMessages1798300004000,
  AddBatchToRejected1798300004500,
  AddRejectedStatus1798400002000,
  IndexOpenBatches1798400002001,
  ...archiveMigrations,
  MarkDerivedCompletions1799000000400,
  OwnCorrectedRecords1799000000401,
];
