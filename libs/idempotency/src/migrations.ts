import { SqlMigration } from '#platform';

class CreateIdempotencyKeys1798300006000 extends SqlMigration {
  protected readonly sql = `
    -- One row for each Idempotency-Key in use. A row counts for nothing once it has expired.
    CREATE TABLE idempotency_keys (
      -- A digest of the caller's id and the key.
      id uuid PRIMARY KEY,
      -- The account that the call is about, for erasure.
      account_id text COLLATE "C",
      -- Set while the first call runs. Its process keeps moving expires_at a few seconds ahead.
      hold uuid,
      -- A digest of the request and, once there is one, the answer. Sealed by Cipher; null after erasure.
      call bytea,
      created_at timestamptz NOT NULL,
      expires_at timestamptz NOT NULL
    );
    CREATE INDEX idempotency_keys_by_account ON idempotency_keys (account_id, created_at);
    CREATE INDEX idempotency_keys_by_expiry ON idempotency_keys (expires_at);`;
}

export const idempotencyMigrations = [CreateIdempotencyKeys1798300006000];
