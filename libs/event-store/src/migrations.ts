import { SqlMigration } from '#platform';
import { archiveMigrations } from './archive/migrations.js';
import { followMigrations } from './follow/migrations.js';

class CreateEvents1798156800001 extends SqlMigration {
  protected readonly sql = `
    -- "data" is text, not jsonb: these exact bytes are what the audit tree hashes.
    CREATE TABLE events (
      position bigint PRIMARY KEY WITH (fillfactor = 100),
      occurred_at timestamptz(3) NOT NULL,
      version integer NOT NULL CHECK (version > 0),
      stream text COLLATE "C" NOT NULL,
      type text COLLATE "C" NOT NULL,
      account_id text COLLATE "C",
      actor text COLLATE "C" NOT NULL,
      data text NOT NULL,
      CONSTRAINT events_stream_version UNIQUE (stream, version)
    );
    -- These name a span of 4,096 positions rather than the position. Postgres stores equal keys once, which makes
    -- them a fraction of the size; a reader sorts one span at a time.
    CREATE INDEX events_by_account ON events (account_id, (position >> 12));
    CREATE INDEX events_by_type ON events (type, (position >> 12));
    -- Written otherwise, so that the planner cannot take it for the order of the two above.
    CREATE INDEX events_by_time ON events ((position / 4096), occurred_at);

    -- A sequence would leave gaps and commit out of order. This row's lock puts commits in order.
    CREATE TABLE event_counter (
      only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
      position bigint NOT NULL
    );
    INSERT INTO event_counter (position) VALUES (0);

    CREATE FUNCTION refuse_change_to_events() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      RAISE EXCEPTION 'events are append-only: % is refused', TG_OP;
    END $$;
    CREATE TRIGGER events_are_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
      FOR EACH STATEMENT EXECUTE FUNCTION refuse_change_to_events();`;
}

class CreateAssume1798300002000 extends SqlMigration {
  protected readonly sql = `
    CREATE FUNCTION assume(holds boolean, what text) RETURNS void LANGUAGE plpgsql AS $$
    BEGIN
      IF holds IS NOT TRUE THEN
        RAISE EXCEPTION 'it is no longer true that %; the service will read again and repeat the command', what
          USING ERRCODE = 'WA001';
      END IF;
    END $$;`;
}

export const eventStoreMigrations: (new () => SqlMigration)[] = [
  CreateEvents1798156800001,
  CreateAssume1798300002000,
  ...followMigrations,
  ...archiveMigrations,
];
