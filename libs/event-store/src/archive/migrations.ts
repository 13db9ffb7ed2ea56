import { SqlMigration } from '#platform';

class CreateEventSegments1798400009000 extends SqlMigration {
  protected readonly sql = `
    -- Runs of positions of which a verified copy lies outside the database. They are numbered from 1, with no gap.
    CREATE TABLE event_segments (
      number integer PRIMARY KEY,
      first_position bigint NOT NULL,
      last_position bigint NOT NULL UNIQUE CHECK (last_position >= first_position),
      newest_at timestamptz NOT NULL,
      bytes integer NOT NULL,
      sha256 text NOT NULL
    );

    CREATE OR REPLACE FUNCTION refuse_change_to_events() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF TG_OP = 'DELETE' AND current_setting('pdfrelay.deleting_archived', true) = 'on' THEN RETURN NULL; END IF;
      RAISE EXCEPTION 'events are append-only: % is refused', TG_OP;
    END $$;

    -- It runs as the owner, so a role that may not delete events can delete archived ones and no others.
    CREATE FUNCTION delete_archived_events(streams text[]) RETURNS SETOF events LANGUAGE plpgsql SECURITY DEFINER AS $$
    BEGIN
      PERFORM set_config('pdfrelay.deleting_archived', 'on', true);
      RETURN QUERY WITH deleted AS (
        DELETE FROM events AS e
        WHERE e.stream = ANY(streams) AND left(e.stream, 4) IN ('dlv_', 'msg_', 'rej_', 'bat_', 'era_')
          AND e.position >= (
            SELECT first_position FROM event_segments WHERE last_position >= e.position ORDER BY last_position LIMIT 1
          )
        RETURNING e.*
      ) TABLE deleted;
      PERFORM set_config('pdfrelay.deleting_archived', 'off', true);
    END $$;
    REVOKE EXECUTE ON FUNCTION delete_archived_events FROM PUBLIC;
    -- With pg_temp last, a caller's temporary table cannot stand in for one of ours.
    DO $$ BEGIN
      EXECUTE format('ALTER FUNCTION delete_archived_events SET search_path = %I, pg_temp', current_schema());
    END $$;`;
}

export const archiveMigrations = [CreateEventSegments1798400009000];
