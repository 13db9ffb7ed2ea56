import { SqlMigration } from '#platform';

class CreateArchivedMessages1798400009020 extends SqlMigration {
  protected readonly sql = `
    -- All that stays of an archived message: enough to answer a duplicate with its ids.
    CREATE TABLE archived_messages (
      dedup_key uuid PRIMARY KEY,
      id uuid NOT NULL,
      segment integer NOT NULL,
      completes_batch boolean NOT NULL,
      delivery_ids uuid[]
    );
    CREATE INDEX archived_messages_by_segment ON archived_messages (segment);
    -- A batch knows its batch.completed by id.
    CREATE INDEX archived_messages_completing ON archived_messages (id) WHERE completes_batch;

    -- An insert waits for the transaction that is moving its key to the archive, and only a later query can see that
    -- move. The error is one after which the service reads again and repeats the command.
    CREATE FUNCTION refuse_archived_keys() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF EXISTS (SELECT FROM archived_messages WHERE dedup_key = ANY(ARRAY(SELECT dedup_key FROM added))) THEN
        RAISE EXCEPTION 'a message is a duplicate of an archived one' USING ERRCODE = 'serialization_failure';
      END IF;
      RETURN NULL;
    END $$;
    CREATE TRIGGER archived_keys_are_taken AFTER INSERT ON messages REFERENCING NEW TABLE AS added
      FOR EACH STATEMENT EXECUTE FUNCTION refuse_archived_keys();

    -- The segment in which the batch's stream begins, once its events have left.
    ALTER TABLE batches ADD archived_in integer;
    CREATE INDEX batches_archived ON batches (archived_in) WHERE archived_in IS NOT NULL;
    CREATE INDEX batches_to_archive ON batches (created_at, id) WHERE message_id IS NOT NULL AND archived_in IS NULL;`;
}

class CreateArchiveMarks1798500005010 extends SqlMigration {
  protected readonly sql = `
    -- For each account: how many events that begin a message have left for the archive, and their highest position.
    CREATE TABLE archive_marks (
      account_id text COLLATE "C" PRIMARY KEY,
      position bigint NOT NULL,
      message_count bigint NOT NULL
    );`;
}

class CreateArchivedPayloads1799000000710 extends SqlMigration {
  protected readonly sql = `
    -- The archived messages whose payloads and responses are still stored, so that erasure can find those.
    CREATE TABLE archived_payloads (
      id uuid PRIMARY KEY,
      account_id text COLLATE "C" NOT NULL,
      -- All its deliveries. Null for one delivery with the message's own digits.
      delivery_ids uuid[]
    );
    CREATE INDEX archived_payloads_by_account ON archived_payloads (account_id, id);`;
}

export const archiveMigrations = [
  CreateArchivedMessages1798400009020,
  CreateArchiveMarks1798500005010,
  CreateArchivedPayloads1799000000710,
];
