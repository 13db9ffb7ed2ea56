import { SqlMigration } from '#platform';

class CreateListFunctions1798300003000 extends SqlMigration {
  protected readonly sql = `
    -- An index on these two numbers serves every list. Postgres fills the pages of an index with entries this small
    -- to nine tenths, and those of a wider one only to half.

    -- A hash of the values that a list can filter on. A query compares the values as well.
    CREATE FUNCTION list_key(account_id text, status text, event text, endpoint_id uuid) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
      SELECT hashtextextended(account_id, hashtextextended(status, hashtextextended(event, uuid_hash_extended(endpoint_id, 0))))
    $$;

    -- Sorts as ids do: an id's 48 bits of milliseconds, then the low 16 bits of its sequence number.
    CREATE FUNCTION id_order(id uuid) RETURNS bigint LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
      SELECT ('x' || encode(substr(uuid_send(id), 1, 6) || substr(uuid_send(id), 8, 2), 'hex'))::bit(64)::bigint
    $$;`;
}

class MoveOpenDeliveries1798300003001 extends SqlMigration {
  protected readonly sql = `
    -- A delivery's state is the fold of its events. Its row, here or in finished_deliveries, only serves to find it.
    -- This table holds those with an attempt due or in flight. Half of each page stays free, and a claim changes no
    -- indexed column, so a claim writes no index entry.
    CREATE TABLE open_deliveries (
      id uuid PRIMARY KEY,
      message_id uuid NOT NULL,
      -- All zeros for a message's own URL.
      endpoint_id uuid NOT NULL,
      lane uuid NOT NULL,
      -- The message, if a replay or resend added this delivery to it.
      added_to uuid,
      lease_token uuid,
      -- Null once it is cancelled while an attempt is in flight.
      due_at timestamptz,
      last_duration_ms integer,
      manual boolean NOT NULL,
      -- 'ready' in its lane, 'waiting' for due_at, or null: leased, and in neither.
      state text COLLATE "C",
      account_id text COLLATE "C" NOT NULL,
      status text COLLATE "C" NOT NULL,
      event text COLLATE "C" NOT NULL,
      batch_id text COLLATE "C",
      origin text NOT NULL,
      -- Set by a claim for an endpoint, whose URL may have changed since the last event.
      leased_url_sha256 text,
      waiting_reason text
    ) WITH (
      fillfactor = 45, autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 2000,
      autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false
    );

    -- The leases that were given out together. Expired ones are found here, so open_deliveries needs no index for that.
    CREATE TABLE claims (
      token uuid PRIMARY KEY,
      leased_at timestamptz NOT NULL,
      expires_at timestamptz NOT NULL,
      delivery_ids uuid[] NOT NULL
    ) WITH (autovacuum_vacuum_threshold = 2000, autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false);
    ALTER TABLE claims ALTER delivery_ids SET STORAGE EXTERNAL;
    CREATE INDEX claims_by_expiry ON claims (expires_at);

    INSERT INTO claims
    SELECT lease_token, min(leased_at), max(due_at), array_agg(delivery_id) FROM queue WHERE state = 'leased' GROUP BY 1;

    INSERT INTO open_deliveries
    SELECT d.id, d.message_id, d.endpoint_id,
      CASE WHEN d.endpoint_id <> '00000000-0000-0000-0000-000000000000' THEN d.endpoint_id
      ELSE left(encode(sha256(convert_to(d.account_id, 'UTF8') || decode('00', 'hex') || convert_to(d.origin, 'UTF8')), 'hex'), 32)::uuid
      END,
      CASE WHEN d.source IN ('replay', 'resend') THEN d.message_id END,
      CASE WHEN q.state = 'leased' THEN q.lease_token END,
      CASE WHEN q.state <> 'leased' THEN q.due_at ELSE coalesce(d.retry_requested_at, d.next_attempt_at) END,
      d.last_duration_ms, coalesce(q.manual, d.retry_requested_at IS NOT NULL), nullif(coalesce(q.state, 'waiting'), 'leased'),
      d.account_id, d.status, d.event, d.batch_id, coalesce(q.origin, d.origin),
      CASE WHEN q.state = 'leased' THEN encode(q.url_sha256, 'hex') END, q.waiting_reason
    FROM deliveries AS d LEFT JOIN queue AS q ON q.delivery_id = d.id
    WHERE q.state = 'leased' OR coalesce(d.retry_requested_at, d.next_attempt_at) IS NOT NULL;

    CREATE INDEX open_deliveries_by_lane ON open_deliveries (account_id, lane, due_at) WHERE state = 'ready';
    -- The same rows, but the planner cannot tell: a statement chooses between the two by how it writes the condition.
    CREATE INDEX open_deliveries_ready ON open_deliveries (due_at) WHERE state LIKE 'ready';
    CREATE INDEX open_deliveries_waiting ON open_deliveries (due_at) WHERE state = 'waiting';
    CREATE INDEX open_deliveries_listed ON open_deliveries (list_key(account_id, status, event, endpoint_id), id_order(id));
    CREATE INDEX open_deliveries_by_batch ON open_deliveries (account_id, batch_id, id) WHERE batch_id IS NOT NULL;
    CREATE INDEX open_deliveries_added_later ON open_deliveries (added_to) WHERE added_to IS NOT NULL;`;
}

class MoveFinishedDeliveries1798300003002 extends SqlMigration {
  protected readonly sql = `
    -- Written once, when nothing more is due. A manual retry moves the row back to open_deliveries.
    CREATE TABLE finished_deliveries (
      id uuid NOT NULL,
      endpoint_id uuid NOT NULL,
      added_to uuid,
      last_duration_ms integer,
      account_id text COLLATE "C" NOT NULL,
      status text COLLATE "C" NOT NULL,
      event text COLLATE "C" NOT NULL,
      batch_id text COLLATE "C"
    );
    INSERT INTO finished_deliveries
    SELECT id, endpoint_id, CASE WHEN source IN ('replay', 'resend') THEN message_id END, last_duration_ms,
      account_id, status, event, batch_id
    FROM deliveries AS d WHERE NOT EXISTS (SELECT FROM open_deliveries WHERE id = d.id);

    ALTER TABLE finished_deliveries ADD PRIMARY KEY (id);
    CREATE INDEX finished_deliveries_listed ON finished_deliveries (list_key(account_id, status, event, endpoint_id), id_order(id));
    CREATE INDEX finished_deliveries_by_batch ON finished_deliveries (account_id, batch_id, id) WHERE batch_id IS NOT NULL;
    CREATE INDEX finished_deliveries_added_later ON finished_deliveries (added_to) WHERE added_to IS NOT NULL;

    -- A process of storage format 1 that is still running now fails at each statement that names these.
    DROP TABLE deliveries, queue;
    ANALYZE open_deliveries, finished_deliveries;`;
}

class CreateStatsChanges1798300003003 extends SqlMigration {
  protected readonly sql = `
    -- What one transaction changed, until it is added to delivery_stats. The arrays are the columns of a small table.
    CREATE TABLE stats_changes (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      account_ids text[] COLLATE "C" NOT NULL,
      endpoint_ids uuid[] NOT NULL,
      minutes timestamptz[] NOT NULL,
      -- A delivery's status, or the name of an attempt counter.
      counters text[] NOT NULL,
      durations_ms integer[] NOT NULL,
      weights integer[] NOT NULL
    ) WITH (
      toast_tuple_target = 8160, autovacuum_vacuum_threshold = 2000, autovacuum_vacuum_cost_delay = 0,
      vacuum_truncate = false
    );`;
}

class CountAttempts1798300003004 extends SqlMigration {
  protected readonly sql = `
    -- Attempts by when they ended, where the other columns count deliveries by when they were created.
    ALTER TABLE delivery_stats
      ADD first_attempts_succeeded integer NOT NULL DEFAULT 0, ADD first_attempts_failed integer NOT NULL DEFAULT 0,
      ADD later_attempts_succeeded integer NOT NULL DEFAULT 0, ADD later_attempts_failed integer NOT NULL DEFAULT 0;

    -- Counting the attempts that history already holds would take too long here. Servers do it in the background,
    -- from the newest to the oldest, and move this time back as they go, until it is 1970.
    CREATE TABLE attempt_recount (
      only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
      uncounted_before timestamptz NOT NULL
    );
    INSERT INTO attempt_recount (uncounted_before)
    SELECT CASE WHEN EXISTS (SELECT FROM open_deliveries) OR EXISTS (SELECT FROM finished_deliveries)
      THEN timestamptz '9999-01-01Z' ELSE 'epoch' END;`;
}

class IndexRetriesByLane1798300005002 extends SqlMigration {
  protected readonly sql = `
    -- Only a retry that is not yet due has an entry, so deliveries that succeed at once pay nothing for it.
    -- IS TRUE keeps the sweep's statements, which seek these rows by time, from using it.
    CREATE INDEX open_deliveries_retries_by_lane ON open_deliveries (account_id, lane, due_at)
    WHERE (state = 'waiting') IS TRUE;`;
}

export const splitDeliveriesMigrations = [
  CreateListFunctions1798300003000,
  MoveOpenDeliveries1798300003001,
  MoveFinishedDeliveries1798300003002,
  CreateStatsChanges1798300003003,
  CountAttempts1798300003004,
  IndexRetriesByLane1798300005002,
];
