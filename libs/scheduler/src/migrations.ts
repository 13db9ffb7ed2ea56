import { SqlMigration } from '#platform';

class CreateRateLimits1798156804000 extends SqlMigration {
  protected readonly sql = `
    -- When each rate-limited endpoint may get its next request, in milliseconds since 1970.
    CREATE TABLE rate_limits (
      endpoint_id uuid PRIMARY KEY,
      next_at double precision NOT NULL
    ) WITH (fillfactor = 50);`;
}

export const schedulerMigrations = [CreateRateLimits1798156804000];
