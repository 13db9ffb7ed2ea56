import { RefoldMigration, SqlMigration, type Session } from '#platform';
import { archiveMigrations } from './archive/migrations.js';
import { HealthFromEvents } from './projection/health-from-events.js';
import { HEALTH_CURSOR, healthRow, upsertHealth } from './projection/health-rows.js';

class CreateEndpointHealth1798156804001 extends SqlMigration {
  protected readonly sql = `
    -- Only endpoints that have failed since their last success, as of health_cursor.
    CREATE TABLE endpoint_health (
      endpoint_id uuid PRIMARY KEY,
      failing_since timestamptz,
      last_failure_at timestamptz,
      exhausted boolean NOT NULL,
      alerted boolean NOT NULL
    ) WITH (fillfactor = 70);
    CREATE INDEX endpoint_health_failing ON endpoint_health (failing_since) WHERE failing_since IS NOT NULL;

    -- The last event that endpoint_health reflects. Its lock lets one process follow at a time.
    CREATE TABLE health_cursor (
      only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
      position bigint NOT NULL
    );
    INSERT INTO health_cursor SELECT true, position FROM event_counter;`;
}

class CreateDestinationHealth1798300005001 extends SqlMigration {
  protected readonly sql = `
    -- A step of a follower of storage format 1 ends first. Such a process then fails at each statement that names these.
    LOCK TABLE health_cursor, endpoint_health;

    -- Only destinations that fail or have lost messages, as of the cursor "health".
    CREATE TABLE destination_health (
      -- An endpoint's id, or the lane of an account's per-request URLs to one origin.
      id uuid PRIMARY KEY,
      -- These two are null for an endpoint, whose own row has them.
      account_id text COLLATE "C",
      origin text,
      failing_since timestamptz,
      last_failure_at timestamptz,
      last_error text,
      last_error_message text,
      last_status_code integer,
      exhausted boolean NOT NULL,
      alerted boolean NOT NULL,
      disabled boolean NOT NULL DEFAULT false,
      outage_since timestamptz,
      outage_lost boolean NOT NULL DEFAULT false,
      loss_since timestamptz,
      loss_ended_at timestamptz,
      expires_at timestamptz
    ) WITH (fillfactor = 70);
    CREATE INDEX destination_health_failing_endpoints ON destination_health (failing_since)
      WHERE failing_since IS NOT NULL AND account_id IS NULL;
    CREATE INDEX destination_health_awaiting_success ON destination_health (id)
      WHERE NOT disabled AND (failing_since IS NOT NULL OR alerted OR outage_since IS NOT NULL);
    CREATE INDEX destination_health_by_account ON destination_health (account_id) WHERE account_id IS NOT NULL;
    CREATE INDEX destination_health_by_expiry ON destination_health (expires_at) WHERE expires_at IS NOT NULL;

    -- Enough for alerts and disabling to go on at once.
    INSERT INTO destination_health (id, failing_since, last_failure_at, exhausted, alerted)
    SELECT endpoint_id, failing_since, last_failure_at, exhausted, alerted FROM endpoint_health;
    ${HEALTH_CURSOR.creation('(SELECT position FROM health_cursor)')};

    -- Has a row until the rest has been folded from the events. That is done in the background, after the start.
    CREATE TABLE health_incomplete (only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row));
    INSERT INTO health_incomplete SELECT true FROM health_cursor WHERE position > 0;

    DROP TABLE endpoint_health, health_cursor;`;
}

class CreateDestinationAlerts1798400003010 extends SqlMigration {
  protected readonly sql = `
    -- The destinations that have had the alert destination.failing, and no success since.
    CREATE TABLE destination_alerts (
      -- These three are as in destination_health.
      id uuid PRIMARY KEY,
      account_id text COLLATE "C",
      origin text,
      failing_since timestamptz NOT NULL,
      alerted_at timestamptz NOT NULL
    );`;
}

class ForgetOutages1799000000320 extends SqlMigration {
  protected readonly sql = `
    DELETE FROM destination_health WHERE failing_since IS NULL AND NOT alerted;
    ALTER TABLE destination_health DROP outage_since, DROP outage_lost, DROP loss_since, DROP loss_ended_at;
    CREATE INDEX destination_health_awaiting_success ON destination_health (id)
      WHERE NOT disabled AND (failing_since IS NOT NULL OR alerted);`;
}

/** Storage format 1 kept less than the events give, and format 2 may not have finished making up for it. */
class CompleteHealth1799100000120 extends RefoldMigration {
  protected readonly sql = 'DROP TABLE health_incomplete';

  protected async refold(session: Session): Promise<void> {
    if ((await session.query('SELECT FROM health_incomplete')).length === 0) return;
    const fold = new HealthFromEvents();
    while (!(await fold.step(session)));
    await session.query('DELETE FROM destination_health');
    await session.query(upsertHealth([...fold.states.values()].map(healthRow)));
  }
}

export const healthMigrations: (new () => SqlMigration)[] = [
  CreateEndpointHealth1798156804001,
  CreateDestinationHealth1798300005001,
  CreateDestinationAlerts1798400003010,
  ...archiveMigrations,
  ForgetOutages1799000000320,
  CompleteHealth1799100000120,
];
