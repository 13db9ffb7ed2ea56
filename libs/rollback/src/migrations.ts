import { SqlMigration } from '#platform';

class CreateRepeatedErasures1799000000800 extends SqlMigration {
  protected readonly sql = `
    -- Erasures that a rollback undid, for as long as their messages may still be read again or sent again.
    CREATE TABLE repeated_erasures (
      account_id text COLLATE "C" PRIMARY KEY,
      before timestamptz NOT NULL,
      asked_at timestamptz NOT NULL,
      -- A message that was recorded before that time may still have its payload.
      spared boolean NOT NULL DEFAULT true,
      began_at timestamptz,
      due_at timestamptz NOT NULL DEFAULT now()
    );`;
}

export const rollbackMigrations = [CreateRepeatedErasures1799000000800];
