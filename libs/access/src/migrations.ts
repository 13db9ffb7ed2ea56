import { SqlMigration } from '#platform';

// The first migration of `accounts` makes api_keys.

class CreateRecentReads1798400001002 extends SqlMigration {
  protected readonly sql = `
    -- When a key's reading of a secret or a rejected record last became an event.
    CREATE TABLE recent_reads (
      key_id uuid NOT NULL,
      thing text COLLATE "C" NOT NULL,
      read_at timestamptz NOT NULL,
      PRIMARY KEY (key_id, thing)
    );
    CREATE INDEX recent_reads_by_time ON recent_reads (read_at);`;
}

class AddKeyKind1798400001003 extends SqlMigration {
  protected readonly sql = `
    ALTER TABLE api_keys ADD COLUMN kind text, ADD COLUMN last_used_at timestamptz;
    UPDATE api_keys SET kind = CASE WHEN expires_at IS NULL THEN 'key' ELSE 'link' END;
    ALTER TABLE api_keys ALTER COLUMN kind SET NOT NULL;

    -- During an upgrade, a process of an earlier version gives no kind. Only its links expire.
    CREATE FUNCTION infer_key_kind() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      NEW.kind := CASE WHEN NEW.expires_at IS NULL THEN 'key' ELSE 'link' END;
      RETURN NEW;
    END $$;
    CREATE TRIGGER key_without_kind BEFORE INSERT ON api_keys
      FOR EACH ROW WHEN (NEW.kind IS NULL) EXECUTE FUNCTION infer_key_kind();`;
}

class CreateHistoryNames1798400001004 extends SqlMigration {
  protected readonly sql = `
    -- The names of which events hold only the SHA-256 of salt || name. Closing an account deletes its rows.
    CREATE TABLE history_names (
      name_sha256 text COLLATE "C" PRIMARY KEY,
      account_id text COLLATE "C",
      salt text NOT NULL,
      name text NOT NULL
    );
    CREATE INDEX history_names_by_account ON history_names (account_id);`;
}

class CreateEndedKeys1799000000201 extends SqlMigration {
  protected readonly sql = `
    ALTER TABLE api_keys ADD COLUMN admin_key_tag text;

    -- Why a key that has left api_keys no longer works, so that whoever still holds it can be told.
    CREATE TABLE ended_keys (
      key_sha256 text COLLATE "C" PRIMARY KEY,
      reason text NOT NULL,
      ended_at timestamptz NOT NULL
    );
    CREATE INDEX ended_keys_by_age ON ended_keys (ended_at);`;
}

class DropInferKeyKind1799100000200 extends SqlMigration {
  protected readonly sql = `
    DROP TRIGGER key_without_kind ON api_keys;
    DROP FUNCTION infer_key_kind;`;
}

class AddReadOnlyLinks1799100000201 extends SqlMigration {
  protected readonly sql = `ALTER TABLE api_keys ADD COLUMN access text NOT NULL DEFAULT 'full';`;
}

class CreateStaffSessions1799100000202 extends SqlMigration {
  protected readonly sql = `
    -- Whose each session was, by the identity provider's "sub", so that a person's name can be erased from all of them.
    CREATE TABLE staff_sessions (key_id uuid PRIMARY KEY, subject text COLLATE "C" NOT NULL);
    CREATE INDEX staff_sessions_by_subject ON staff_sessions (subject);`;
}

export const accessMigrations = [
  CreateRecentReads1798400001002,
  AddKeyKind1798400001003,
  CreateHistoryNames1798400001004,
  CreateEndedKeys1799000000201,
  DropInferKeyKind1799100000200,
  AddReadOnlyLinks1799100000201,
  CreateStaffSessions1799100000202,
];
