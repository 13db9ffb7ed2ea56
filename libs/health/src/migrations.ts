import { SqlMigration } from '#platform';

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

export const healthMigrations = [CreateEndpointHealth1798156804001];
