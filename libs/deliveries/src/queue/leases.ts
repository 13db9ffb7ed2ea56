import { arrayOf, fromUuid, type Database, type Session } from '#platform';
import type { Trigger } from '../domain/events.js';

/** The right to make one attempt, and what must be on record if its holder is never heard from again. */
export interface Lease {
  deliveryId: string;
  token: string;
  number: number;
  trigger: Trigger;
  origin: string;
  urlSha256: string;
  startedAt: Date;
}

export type LeaseKey = Pick<Lease, 'deliveryId' | 'token'>;

interface LeaseRow {
  delivery_id: string;
  lease_token: string;
  attempt_number: number;
  manual: boolean;
  origin: string;
  url_sha256: Buffer;
  leased_at: Date;
}

function leaseFromRow(row: LeaseRow): Lease {
  return {
    deliveryId: fromUuid('dlv', row.delivery_id),
    token: row.lease_token.replaceAll('-', ''),
    number: row.attempt_number,
    trigger: row.manual ? 'manual' : 'automatic',
    origin: row.origin,
    urlSha256: row.url_sha256.toString('hex'),
    startedAt: row.leased_at,
  };
}

const LEASE_COLUMNS = 'delivery_id, lease_token, attempt_number, manual, origin, url_sha256, leased_at';

// IS TRUE keeps the subquery a hashed filter on rows found by key, and out of the planner's choice of joins.
const STILL_HELD = `
  delivery_id = ANY($1::uuid[])
  AND ((delivery_id, lease_token) IN (SELECT * FROM unnest($1::uuid[], $2::uuid[]))) IS TRUE`;

function keyArrays(leases: readonly LeaseKey[]): Buffer[] {
  const ids = leases.map((lease) => lease.deliveryId);
  const tokens = leases.map((lease) => lease.token);
  return [arrayOf('uuid', ids), arrayOf('uuid', tokens)];
}

/** Takes the rows of those leases that still hold out of the queue. Gives their tokens by delivery id. */
export async function releaseLeases(tx: Session, leases: readonly LeaseKey[]): Promise<Map<string, string>> {
  const rows = await tx.query<{ id: string; token: string }>({
    name: 'release-leases',
    text: `
      DELETE FROM queue WHERE ${STILL_HELD}
      RETURNING 'dlv_' || encode(uuid_send(delivery_id), 'hex') AS id, encode(uuid_send(lease_token), 'hex') AS token`,
    values: keyArrays(leases),
  });
  return new Map(rows.map((row) => [row.id, row.token]));
}

/** Locks the deliveries' queue rows against a claim, and gives the attempts in flight by delivery id. */
export async function lockQueueRows(tx: Session, deliveryIds: readonly string[]): Promise<Map<string, Lease>> {
  const rows = await tx.query<LeaseRow & { state: string }>({
    name: 'lock-queue-rows',
    text: `SELECT state, ${LEASE_COLUMNS} FROM queue WHERE delivery_id = ANY($1::uuid[]) ORDER BY delivery_id FOR UPDATE`,
    values: [arrayOf('uuid', deliveryIds)],
  });
  const leases = rows.filter((row) => row.state === 'leased').map(leaseFromRow);
  return new Map(leases.map((lease) => [lease.deliveryId, lease]));
}

export async function findExpiredLeases(database: Database, limit: number): Promise<Lease[]> {
  const rows = await database.run<LeaseRow>({
    name: 'find-expired-leases',
    text: `SELECT ${LEASE_COLUMNS} FROM queue WHERE state = 'leased' AND due_at <= now() ORDER BY due_at LIMIT $1`,
    values: [limit],
  });
  return rows.map(leaseFromRow);
}
