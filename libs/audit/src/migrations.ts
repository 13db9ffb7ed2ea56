import { SqlMigration } from '#platform';

class CreateAuditTree1798156805000 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE audit_tiles (
      index bigint NOT NULL,
      level integer NOT NULL,
      hashes bytea NOT NULL,
      PRIMARY KEY (level, index)
    );

    -- Only the latest: the root at any earlier size can be computed from the tiles.
    CREATE TABLE audit_checkpoint (
      only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
      size bigint NOT NULL CHECK (size >= 0),
      root text NOT NULL,
      note text NOT NULL,
      public_key text,
      mac text
    );

    -- Verify and rebuild go through the rollups by time. No update changes the bucket, so none pays for this.
    CREATE INDEX delivery_stats_by_time ON delivery_stats (bucket);`;
}

class CreateWitnessedCheckpoint1798500004000 extends SqlMigration {
  protected readonly sql = `
    -- The latest checkpoint that a witness cosigned. The note ends with the cosignatures.
    CREATE TABLE witnessed_checkpoint (
      only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
      size bigint NOT NULL,
      root text NOT NULL,
      note text NOT NULL,
      public_key text
    );`;
}

class CreateAuditOwners1799000000730 extends SqlMigration {
  protected readonly sql = `
    -- Whose each event is, for a run of positions that ends at up_to. The head has the digests of the last two columns.
    CREATE TABLE audit_owners (
      up_to bigint PRIMARY KEY,
      head text NOT NULL,
      mac text NOT NULL,
      account_tags bytea NOT NULL,
      delivery_tags bytea NOT NULL
    );`;
}

export const auditMigrations = [
  CreateAuditTree1798156805000,
  CreateWitnessedCheckpoint1798500004000,
  CreateAuditOwners1799000000730,
];
