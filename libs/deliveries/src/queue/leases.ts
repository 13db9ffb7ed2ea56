import { randomUUID } from 'node:crypto';
import { assume, type Append } from '#event-store';
import { arrayOf, type Database, type Statement } from '#platform';
import type { Delivery } from '../domain/delivery.js';
import type { Trigger } from '../domain/events.js';
import { deliveryId } from '../store/load-deliveries.js';

/** A lease outlasts the request's deadline by this much, for starting the request and saving its result. */
export const LEASE_MARGIN_MS = 10_000;

/** The leases that one transaction gave out. They share a token, and run out together. */
export interface Claim {
  readonly token: string;
  /** How many of them this process has yet to end. The transaction that ends the last removes the claim's row. */
  unended: number;
}

export function newClaim(): Claim {
  return { token: randomUUID().replaceAll('-', ''), unended: 0 };
}

export interface LeaseKey {
  deliveryId: string;
  claim: Claim;
}

/** The right to make one attempt, and what must be on record when it ends. */
export interface Lease extends LeaseKey {
  trigger: Trigger;
  origin: string;
  /** Null for the URL of the delivery's last event. */
  urlSha256: string | null;
  startedAt: Date;
  /** The delivery as it was when it was leased. Null for a lease that another process left behind. */
  delivery: Delivery | null;
  /** As in `LeasedDelivery`. Not known of a lease that another process left behind. */
  hasTurn?: boolean;
}

/** SQL that records a claim. Its arguments are SQL too. */
export function insertClaim(token: string, leaseMs: string, deliveryIds: string): string {
  return `
    INSERT INTO claims (token, leased_at, expires_at, delivery_ids)
    SELECT ${token}, now(), now() + ${leaseMs} * interval '1 millisecond', ${deliveryIds}`;
}

// IS TRUE keeps the subquery a hashed filter on rows found by key, and out of the planner's choice of joins.
// Rows found by "= ANY" come in key order, and are locked in that order.
const END_LEASES = `
  WITH ended AS (
    DELETE FROM open_deliveries WHERE id = ANY($1::uuid[])
      AND ((id, lease_token) IN (SELECT * FROM unnest($1::uuid[], $2::uuid[]))) IS TRUE
    RETURNING true
  )
  SELECT ${assume('count(*) = cardinality($1::uuid[])', 'these leases are held')} FROM ended`;

/** Deletes the rows of these leases. The transaction fails unless each of them still holds. */
export function endLeases(tx: Append, leases: readonly LeaseKey[]): void {
  const ids = leases.map((lease) => lease.deliveryId);
  const tokens = leases.map((lease) => lease.claim.token);
  tx.locking('deliveries');
  tx.send({ name: 'end-leases', text: END_LEASES, values: [arrayOf('uuid', ids), arrayOf('uuid', tokens)] });
}

/** The rows that the claim `c` still holds, as a FROM item. OFFSET keeps it a look-up by key. */
export const HELD_BY_CLAIM = `(
  SELECT * FROM open_deliveries WHERE id = ANY(c.delivery_ids) AND lease_token = c.token OFFSET 0
)`;

// A failover can bring back leases that this process has ended, and only their claim leads the sweep to them.
const DELETE_CLAIMS = `
  DELETE FROM claims AS c WHERE token = ANY($1::uuid[]) AND NOT EXISTS (SELECT FROM ${HELD_BY_CLAIM} AS d)`;

/** Null unless these leases are the last of some claim. A claim that is not removed so is removed once it expires. */
export function deleteEndedClaims(leases: readonly LeaseKey[]): Statement | null {
  const counts = new Map<Claim, number>();
  for (const { claim } of leases) counts.set(claim, (counts.get(claim) ?? 0) + 1);
  const tokens = [...counts].flatMap(([claim, count]) => (count === claim.unended ? claim.token : []));
  if (tokens.length === 0) return null;
  return { name: 'delete-claims', text: DELETE_CLAIMS, values: [arrayOf('uuid', tokens)] };
}

const FIND_EXPIRED = `
  WITH expired AS MATERIALIZED (
    SELECT * FROM claims WHERE expires_at >= $1 AND expires_at <= now() ORDER BY expires_at LIMIT $2
  ), held AS MATERIALIZED (
    SELECT d.*, c.leased_at FROM expired AS c, LATERAL ${HELD_BY_CLAIM} AS d
  ), removed AS (
    DELETE FROM claims WHERE token = ANY(ARRAY(
      SELECT token FROM claims
      WHERE token = ANY(ARRAY(SELECT token FROM expired EXCEPT SELECT lease_token FROM held)) FOR UPDATE SKIP LOCKED
    ))
  )
  SELECT ${deliveryId('id')} AS "deliveryId", encode(uuid_send(lease_token), 'hex') AS token, manual, origin,
    leased_url_sha256 AS "urlSha256", leased_at AS "startedAt"
  FROM held`;

type ExpiredRow = Pick<Lease, 'deliveryId' | 'origin' | 'urlSha256' | 'startedAt'> & { token: string; manual: boolean };

/** The leases of up to `limit` claims that have run out since that time. Claims that hold none are removed. */
export async function findExpiredLeases(database: Database, since: Date, limit: number): Promise<Lease[]> {
  const values = [since, limit];
  const rows = await database.run<ExpiredRow>({ name: 'find-expired-leases', text: FIND_EXPIRED, values });
  return rows.map(({ token, manual, ...row }) => ({
    ...row,
    claim: { token, unended: Infinity },
    trigger: manual ? 'manual' : 'automatic',
    delivery: null,
  }));
}
