import { SqlMigration } from '#platform';

class CreateWitnesses1798500004010 extends SqlMigration {
  protected readonly sql = `
    -- How each witness last answered. Under another origin it knows the log as a new one.
    CREATE TABLE witness_standings (
      origin text NOT NULL,
      verifier_key text NOT NULL,
      standing text NOT NULL CHECK (standing IN ('cosigning', 'failing', 'diverged')),
      PRIMARY KEY (origin, verifier_key)
    );

    -- The one process that talks to the witnesses.
    CREATE TABLE witness_lease (
      only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
      holder uuid NOT NULL,
      held_until timestamptz NOT NULL
    );`;
}

class DropWitnessLease1799100000001 extends SqlMigration {
  protected readonly sql = 'DROP TABLE witness_lease';
}

export const witnessesMigrations = [CreateWitnesses1798500004010, DropWitnessLease1799100000001];
