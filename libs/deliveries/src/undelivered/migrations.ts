import { NIL_UUID, SqlMigration } from '#platform';

const NIL = `'${NIL_UUID}'::uuid`;
const idAt = (time: string): string =>
  `rpad(lpad(to_hex((extract(epoch FROM ${time}) * 1000)::bigint), 12, '0'), 32, '0')::uuid`;

class CreateUndelivered1799000000300 extends SqlMigration {
  // Fields are cut out of the events' text, so that one damaged event cannot stop the upgrade.
  protected readonly sql = `
    CREATE TABLE undelivered (
      message_id uuid NOT NULL,
      endpoint_id uuid NOT NULL,
      delivery_id uuid NOT NULL,
      account_id text COLLATE "C" NOT NULL,
      origin text COLLATE "C" NOT NULL,
      state text COLLATE "C" NOT NULL,
      PRIMARY KEY (message_id, endpoint_id)
    ) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_insert_scale_factor = 0.02);

    WITH deliveries AS NOT MATERIALIZED (
      SELECT id, endpoint_id, added_to, account_id, status, manual AS retry_due FROM open_deliveries
      UNION ALL SELECT id, endpoint_id, added_to, account_id, status, false FROM finished_deliveries
    ), concerned AS (
      SELECT id FROM deliveries WHERE status NOT IN ('succeeded', 'pending') OR added_to IS NOT NULL
      UNION SELECT unnest(coalesce(delivery_ids, ARRAY[id])) FROM messages WHERE id IN (SELECT added_to FROM deliveries)
    ), told AS (
      SELECT d.*, history.* FROM concerned JOIN deliveries AS d USING (id), LATERAL (
        SELECT min(substring(data FROM '"message_id":"msg_([0-9a-f]{32})"')) FILTER (WHERE version = 1)::uuid AS message_id,
          min(substring(data FROM '"origin":"([^"]*)"')) FILTER (WHERE version = 1) AS origin,
          min(substring(data FROM '"source":"([a-z]*)"')) FILTER (WHERE version = 1) AS source,
          min(occurred_at) AS created_at,
          max(occurred_at) FILTER (
            WHERE type = 'AttemptSucceeded' AND data NOT LIKE '{"number":1,"trigger":"automatic"%'
          ) AS retry_succeeded_at,
          (array_agg(data = '{"reason":"requested"}' ORDER BY version DESC)
            FILTER (WHERE type IN ('DeliveryCancelled', 'RetryRequested')))[1] AS withdrawn
        FROM events WHERE stream = 'dlv_' || encode(uuid_send(d.id), 'hex')
      ) AS history
    ), candidates AS (
      SELECT message_id, endpoint_id, id, account_id, CASE WHEN endpoint_id = ${NIL} THEN origin ELSE '' END AS origin,
        CASE
          WHEN max(retry_succeeded_at) OVER (PARTITION BY message_id, endpoint_id) >= created_at THEN 'arrived'
          WHEN retry_due OR withdrawn OR status IN ('pending', 'succeeded') THEN 'clear'
          WHEN status = 'retrying' THEN 'waiting' ELSE 'failed'
        END AS state
      FROM told WHERE source IS DISTINCT FROM 'test' AND origin IS NOT NULL
      UNION ALL SELECT message_id, ${NIL}, id, account_id, '', 'clear' FROM told WHERE source = 'resend'
    )
    INSERT INTO undelivered
    SELECT DISTINCT ON (message_id, endpoint_id) * FROM candidates WHERE message_id IN (SELECT message_id FROM bodies)
    ORDER BY message_id, endpoint_id, id DESC;

    WITH switches AS (
      SELECT e.id, e.account_id, e.event_types, occurred_at AS since,
        lead(occurred_at, 1, now() + interval '1 day') OVER (PARTITION BY e.id ORDER BY version_of_event) AS until, disables
      FROM endpoints AS e, LATERAL (
        SELECT version AS version_of_event, occurred_at, type = 'EndpointDisabled' OR data LIKE '%"enabled":false%' AS disables
        FROM events WHERE stream = 'ep_' || encode(uuid_send(e.id), 'hex')
          AND type IN ('EndpointCreated', 'EndpointEnabled', 'EndpointDisabled')
      ) AS switched WHERE e.deleted_at IS NULL
    )
    INSERT INTO undelivered
    SELECT m.id, s.id, ${NIL}, s.account_id, '', 'missed'
    FROM switches AS s JOIN messages AS m
      ON m.account_id = s.account_id AND m.id >= ${idAt('s.since')} AND m.id < ${idAt('s.until')}
    WHERE s.disables AND NOT m.own_url AND NOT m.test AND (m.event = ANY(s.event_types)) IS NOT FALSE
      AND (m.event <> 'batch.item.completed' OR coalesce(m.item_events, s.event_types IS NOT NULL))
      AND EXISTS (SELECT FROM bodies WHERE message_id = m.id)
      AND NOT EXISTS (
        SELECT FROM (SELECT id, endpoint_id FROM open_deliveries UNION ALL SELECT id, endpoint_id FROM finished_deliveries) AS d
        WHERE d.id = ANY(coalesce(m.delivery_ids, ARRAY[m.id])) AND d.endpoint_id = s.id
      )
    ON CONFLICT DO NOTHING;

    CREATE INDEX undelivered_by_destination ON undelivered (account_id, endpoint_id, origin, message_id) INCLUDE (state)
      WHERE state IN ('waiting', 'failed', 'missed');`;
}

class MarkUncountedDeliveries1799000000310 extends SqlMigration {
  protected readonly sql = `
    -- True for a test send that statistics leave out, and otherwise null.
    ALTER TABLE open_deliveries ADD COLUMN uncounted boolean;
    ALTER TABLE finished_deliveries ADD COLUMN uncounted boolean;`;
}

export const undeliveredMigrations = [CreateUndelivered1799000000300, MarkUncountedDeliveries1799000000310];
