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

class IndexOpenBatches1798400002001 extends SqlMigration {
  protected readonly sql = `
    -- Counting an item changes none of these columns, so it still updates the row without touching an index.
    CREATE INDEX batches_open ON batches (created_at, id) WHERE message_id IS NULL;`;
}

class MarkDerivedCompletions1799000000400 extends SqlMigration {
  protected readonly sql = `ALTER TABLE batches ADD derived boolean NOT NULL DEFAULT false;`;
}

export const messagesMigrations: (new () => SqlMigration)[] = [
  CreateMessages1798156803000,
  NarrowMessages1798300004000,
  IndexOpenBatches1798400002001,
  ...archiveMigrations,
  MarkDerivedCompletions1799000000400,
];
