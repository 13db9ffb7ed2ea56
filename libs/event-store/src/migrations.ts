import { SqlMigration } from '#platform';

class CreateEvents1798156800001 extends SqlMigration {
  protected readonly sql = `
    -- "data" is text, not jsonb: these exact bytes are what the audit tree hashes.
    CREATE TABLE events (
      position bigint PRIMARY KEY,
      occurred_at timestamptz(3) NOT NULL,
      version integer NOT NULL CHECK (version > 0),
      stream text COLLATE "C" NOT NULL,
      type text COLLATE "C" NOT NULL,
      account_id text COLLATE "C",
      actor text COLLATE "C" NOT NULL,
      data text NOT NULL,
      CONSTRAINT events_stream_version UNIQUE (stream, version)
    );
    CREATE INDEX events_by_account ON events (account_id, position);
    -- The two usual types are found by walking positions, so only the others pay for an index.
    CREATE INDEX events_by_rare_type ON events (type, position)
      WHERE type <> 'DeliveryRequested' AND type <> 'AttemptSucceeded';
    -- Gives the first and last time of each span of positions. Times follow positions only roughly.
    CREATE INDEX events_by_time ON events ((position / 8192), occurred_at);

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

export const eventStoreMigrations = [CreateEvents1798156800001];
