import { ENDPOINTS } from '#accounts';
import type { AttemptError } from '#deliveries';
import { Cursor } from '#event-store';
import { arrayOf, bulk, replacing, type Session, type Transaction } from '#platform';
import type { Destination } from './destination.js';
import type { DestinationHealth, HealthById } from './fold-health.js';

/** The last event that `destination_health` reflects, and of which alerts have told. */
export const HEALTH_CURSOR = new Cursor('health');

const COLUMNS = {
  id: 'uuid',
  account_id: 'text',
  origin: 'text',
  failing_since: 'timestamptz',
  last_failure_at: 'timestamptz',
  last_error: 'text',
  last_error_message: 'text',
  last_status_code: 'int',
  exhausted: 'bool',
  alerted: 'bool',
  disabled: 'bool',
  expires_at: 'timestamptz',
} as const;

export interface HealthRow {
  id: string;
  account_id: string | null;
  origin: string | null;
  failing_since: Date | null;
  last_failure_at: Date | null;
  last_error: AttemptError | null;
  last_error_message: string | null;
  last_status_code: number | null;
  exhausted: boolean;
  alerted: boolean;
  disabled: boolean;
  expires_at: Date | null;
}

export function healthRow({ destination, health }: DestinationHealth): HealthRow {
  const { streak } = health;
  return {
    id: destination.id,
    account_id: destination.endpointId ? null : destination.accountId,
    origin: destination.endpointId ? null : destination.origin,
    failing_since: streak?.since ?? null,
    last_failure_at: streak?.lastAt ?? null,
    last_error: streak?.last.error ?? null,
    last_error_message: streak?.last.message ?? null,
    last_status_code: streak?.last.statusCode ?? null,
    exhausted: streak?.exhausted ?? false,
    alerted: health.alerted,
    disabled: health.disabled,
    expires_at: health.expiresAt,
  };
}

/** The rows, as `h`, each with its endpoint, if it has one, as `e`. */
export const HEALTH_ROWS = `
  destination_health AS h LEFT JOIN LATERAL (SELECT * FROM ${ENDPOINTS} AS e WHERE id = h.id LIMIT 1) AS e ON true`;

/** Of `HEALTH_ROWS`, as one JSON value. */
const DESTINATION = `json_build_object(
  'id', encode(uuid_send(h.id), 'hex'), 'accountId', coalesce(h.account_id, e.account_id),
  'endpointId', CASE WHEN h.account_id IS NULL THEN 'ep_' || encode(uuid_send(h.id), 'hex') END,
  'origin', coalesce(h.origin, e.origin)
) AS destination`;

/** Of `HEALTH_ROWS`: gives rows that `storedHealth` takes. */
export const HEALTH_COLUMNS = `h.*, ${DESTINATION}`;

export type StoredRow = HealthRow & { destination: Destination };

export function storedHealth(row: StoredRow): DestinationHealth {
  const { failing_since: since, last_failure_at: lastAt, last_error: error, exhausted } = row;
  const last = error && { error, message: row.last_error_message ?? error, statusCode: row.last_status_code };
  return {
    destination: row.destination,
    health: {
      streak: since && lastAt && last && { since, lastAt, exhausted, last },
      alerted: row.alerted,
      disabled: row.disabled,
      expiresAt: row.expires_at,
    },
  };
}

export async function loadHealth(session: Session, ids: readonly string[]): Promise<HealthById> {
  const text = `SELECT ${HEALTH_COLUMNS} FROM ${HEALTH_ROWS} WHERE h.id = ANY($1::uuid[])`;
  const rows = await session.query<StoredRow>(text, [arrayOf('uuid', ids)]);
  return new Map(rows.map((row) => [row.destination.id, storedHealth(row)]));
}

/** The condition is `awaitsSuccess` in SQL, and that of the index `destination_health_awaiting_success`. */
export async function loadAwaitingSuccess(session: Session): Promise<Destination[]> {
  const rows = await session.query<Pick<StoredRow, 'destination'>>(
    `SELECT ${DESTINATION} FROM ${HEALTH_ROWS}
     WHERE NOT disabled AND (failing_since IS NOT NULL OR alerted)`,
  );
  return rows.map(({ destination }) => destination);
}

export const upsertHealth = bulk(
  'upsert-destination-health',
  COLUMNS,
  ({ rows, names }) => `
    INSERT INTO destination_health (${names}) SELECT * FROM ${rows}
    ON CONFLICT (id) DO UPDATE SET ${replacing(Object.keys(COLUMNS).slice(1))}`,
);

/** Makes the rows of these destinations what `states` says. The caller holds the cursor. */
export function saveHealth(tx: Transaction, ids: readonly string[], states: HealthById): void {
  tx.send(upsertHealth(ids.flatMap((id) => states.get(id) ?? []).map(healthRow)));
  const well = ids.filter((id) => !states.has(id));
  tx.send({ text: 'DELETE FROM destination_health WHERE id = ANY($1::uuid[])', values: [arrayOf('uuid', well)] });
}
