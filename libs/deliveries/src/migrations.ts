import { SqlMigration } from '#platform';
import { archiveMigrations } from './archive/migrations.js';
import { operationsMigrations } from './operations.migrations.js';
import { orderMigrations } from './order/migrations.js';
import { splitDeliveriesMigrations } from './split-deliveries.migrations.js';
import { undeliveredMigrations } from './undelivered/migrations.js';
import { queueMigrations } from './queue/migrations.js';
import { AddMessageKey1799000000210 } from './store/migrations.js';
import { statsMigrations } from './stats/migrations.js';

class CreateDeliveries1798156802000 extends SqlMigration {
  protected readonly sql = `
    -- Derived: one row is the fold of one stream. endpoint_id is all zeros for a message's own URL.
    CREATE TABLE deliveries (
      id uuid PRIMARY KEY,
      message_id uuid NOT NULL,
      endpoint_id uuid NOT NULL,
      created_at timestamptz NOT NULL,
      updated_at timestamptz NOT NULL,
      next_attempt_at timestamptz,
      retry_requested_at timestamptz,
      retry_after_attempt integer,
      version integer NOT NULL,
      attempt_count integer NOT NULL,
      automatic_failures integer NOT NULL,
      abandoned_in_a_row integer NOT NULL,
      last_status_code integer,
      last_duration_ms integer,
      last_error text,
      account_id text COLLATE "C" NOT NULL,
      status text COLLATE "C" NOT NULL,
      event text COLLATE "C" NOT NULL,
      source text NOT NULL,
      job_id text COLLATE "C",
      batch_id text COLLATE "C",
      origin text NOT NULL,
      url_sha256 bytea NOT NULL
    ) WITH (autovacuum_vacuum_scale_factor = 0.05);
    -- One index serves every list: a query merges the newest ids of each combination that it wants.
    CREATE INDEX deliveries_listed ON deliveries (account_id, status, event, endpoint_id, id);
    CREATE INDEX deliveries_by_batch ON deliveries (account_id, batch_id, id) WHERE batch_id IS NOT NULL;
    -- A message's row lists the deliveries that it began with; this finds those added later.
    CREATE INDEX deliveries_added_later ON deliveries (message_id) WHERE source IN ('replay', 'resend');

    -- Only what is still due. due_at of a leased row is when the lease runs out.
    CREATE TABLE queue (
      delivery_id uuid PRIMARY KEY,
      message_id uuid NOT NULL,
      lane uuid NOT NULL,
      due_at timestamptz NOT NULL,
      leased_at timestamptz,
      lease_token uuid,
      attempt_number integer NOT NULL,
      manual boolean NOT NULL,
      to_endpoint boolean NOT NULL,
      state text COLLATE "C" NOT NULL,
      account_id text COLLATE "C" NOT NULL,
      event text NOT NULL,
      origin text NOT NULL,
      url_sha256 bytea NOT NULL,
      waiting_reason text
    ) WITH (
      autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 2000,
      autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false
    );
    CREATE INDEX queue_ready ON queue (account_id, lane, due_at) WHERE state = 'ready';
    CREATE INDEX queue_leased ON queue (due_at) WHERE state = 'leased';
    CREATE INDEX queue_waiting ON queue (due_at) WHERE state = 'waiting';
    CREATE INDEX queue_waiting_by_lane ON queue (lane) WHERE state = 'waiting';

    -- Primary, and erasable: events hold only the digests of these. webhook_url is sealed.
    CREATE TABLE bodies (
      message_id uuid PRIMARY KEY WITH (fillfactor = 100),
      body bytea NOT NULL,
      webhook_url bytea
    );
    CREATE TABLE responses (
      delivery_id uuid NOT NULL,
      number integer NOT NULL,
      body bytea NOT NULL,
      PRIMARY KEY (delivery_id, number)
    );

    -- Derived: deliveries by when they were created, once by the minute and once by the hour.
    -- ms_N counts last attempts that took more than the bound before it, and at most N ms.
    CREATE TABLE delivery_stats (
      bucket timestamptz NOT NULL,
      endpoint_id uuid NOT NULL,
      pending integer NOT NULL,
      retrying integer NOT NULL,
      succeeded integer NOT NULL,
      failed integer NOT NULL,
      cancelled integer NOT NULL,
      ms_5 integer NOT NULL,
      ms_10 integer NOT NULL,
      ms_25 integer NOT NULL,
      ms_50 integer NOT NULL,
      ms_100 integer NOT NULL,
      ms_250 integer NOT NULL,
      ms_500 integer NOT NULL,
      ms_1000 integer NOT NULL,
      ms_2500 integer NOT NULL,
      ms_5000 integer NOT NULL,
      ms_10000 integer NOT NULL,
      ms_30000 integer NOT NULL,
      account_id text COLLATE "C" NOT NULL,
      grain text COLLATE "C" NOT NULL,
      PRIMARY KEY (account_id, grain, bucket, endpoint_id)
    ) WITH (fillfactor = 70);`;
}

class CreateRateLimits1798156804000 extends SqlMigration {
  protected readonly sql = `
    -- When each rate-limited endpoint may get its next request, in milliseconds since 1970.
    CREATE TABLE rate_limits (
      endpoint_id uuid PRIMARY KEY,
      next_at double precision NOT NULL
    ) WITH (fillfactor = 50);`;
}

export const deliveriesMigrations: (new () => SqlMigration)[] = [
  CreateDeliveries1798156802000,
  CreateRateLimits1798156804000,
  ...splitDeliveriesMigrations,
  ...operationsMigrations,
  ...statsMigrations,
  ...archiveMigrations,
  ...orderMigrations,
  ...undeliveredMigrations,
  AddMessageKey1799000000210,
  ...queueMigrations,
];
