import { SqlMigration } from '#platform';

// The table itself is made together with `messages`.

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

export const rejectedMigrations = [
  AddBatchToRejected1798300004500,
  AddRejectedStatus1798400002000,
  OwnCorrectedRecords1799000000401,
];
