import { parseStream, streamText, type Append, type Pass } from '#event-store';
import { arrayOf, type Session } from '#platform';
import type { Delivery } from '../domain/delivery.js';
import type { DeliveryEvent, DeliveryFact, Trigger } from '../domain/events.js';
import { evolve } from '../domain/evolve.js';
import { DELIVERIES, DELIVERY_TABLES, NO_ENDPOINT, type DeliveryTable } from './delivery-rows.js';

/** SQL for a delivery's id, given its `uuid` column. */
export function deliveryId(column: string): string {
  return `'dlv_' || encode(uuid_send(${column}), 'hex')`;
}

/** SQL for a delivery's events, given its `uuid` column. `parseHistory` reads the value. */
export function historyOf(column: string): string {
  return streamText(deliveryId(column));
}

export interface LoadedDelivery {
  events: DeliveryEvent[];
  delivery: Delivery;
}

export class UnreadableDelivery extends Error {}

export function parseHistory(id: string, text: string): LoadedDelivery {
  let cause: unknown;
  try {
    const events = parseStream<DeliveryFact>(id, text);
    const delivery = events.reduce<Delivery | null>(evolve, null);
    if (delivery) return { events, delivery };
  } catch (error) {
    cause = error;
  }
  throw new UnreadableDelivery(`the events of ${id} are missing or unknown: run "pdfrelay-webhooks audit verify"`, {
    cause,
  });
}

/** Those of these deliveries that history holds, in the order asked for. */
export async function loadDeliveries(session: Session, ids: readonly string[]): Promise<LoadedDelivery[]> {
  if (ids.length === 0) return [];
  const rows = await session.query<{ id: string; history: string }>({
    name: 'load-deliveries',
    text: `SELECT r.id, ${streamText('r.id')} AS history FROM unnest($1::text[]) AS r (id)`,
    values: [arrayOf('text', ids)],
  });
  return rows.flatMap(({ id, history }) => (history === '' ? [] : parseHistory(id, history)));
}

export interface LockedDelivery extends LoadedDelivery {
  table: DeliveryTable;
  /** Of the attempt in flight, if there is one. */
  lease: { token: string; trigger: Trigger } | null;
}

interface LockedRow {
  id: string;
  token: string | null;
  manual: boolean | null;
}

const LEASE_COLUMNS: Record<DeliveryTable, string> = {
  open_deliveries: `encode(uuid_send(lease_token), 'hex') AS token, manual`,
  finished_deliveries: 'NULL AS token, NULL AS manual',
};

function readRows({ tx, locking }: Pass, table: DeliveryTable, ids: readonly string[]): Promise<LockedRow[]> {
  return tx.query({
    name: `${locking ? 'lock' : 'find'}-${table}`,
    text: `SELECT ${deliveryId('id')} AS id, ${LEASE_COLUMNS[table]} FROM ${table} AS d
           WHERE d.id = ANY($1::uuid[]) ORDER BY d.id ${locking ? 'FOR UPDATE' : ''}`,
    values: [arrayOf('uuid', ids)],
  });
}

/** Those that have a row in either table. It is one statement, so it cannot miss a row that is being replaced. */
export async function existing(tx: Session, ids: readonly string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const text = `SELECT ${deliveryId('id')} AS id FROM ${DELIVERIES} AS d WHERE d.id = ANY($1::uuid[])`;
  const rows = await tx.query<{ id: string }>({ name: 'existing-deliveries', text, values: [arrayOf('uuid', ids)] });
  return rows.map(({ id }) => id);
}

/** Those that exist, each with its row locked. Whoever changes a delivery holds that lock, and a claim passes it by. */
export function lockDeliveries(tx: Append, ids: readonly string[]): Promise<LockedDelivery[]> {
  return findDeliveries({ tx, locking: true }, ids);
}

/** The same, with the locks only if the pass takes any. */
export async function findDeliveries(pass: Pass, ids: readonly string[]): Promise<LockedDelivery[]> {
  const { tx } = pass;
  if (pass.locking) tx.locking('deliveries');
  const places = new Map<string, Omit<LockedDelivery, keyof LoadedDelivery>>();
  // A change replaces the row. If one commits while this waits for the lock, the new row is found in the next round.
  for (let wanted = ids; wanted.length > 0;) {
    const asked = DELIVERY_TABLES.map((table) => ({ table, rows: readRows(pass, table, wanted) }));
    for (const { table, rows } of asked) {
      for (const { id, token, manual } of await rows) {
        places.set(id, { table, lease: token === null ? null : { token, trigger: manual ? 'manual' : 'automatic' } });
      }
    }
    const notFound = wanted.filter((id) => !places.has(id));
    wanted = await existing(tx, notFound);
  }
  return (await loadDeliveries(tx, [...places.keys()])).flatMap((history) => {
    const place = places.get(history.delivery.id);
    return place ? { ...history, ...place } : [];
  });
}

export type DeliverySummary = Pick<Delivery, 'id' | 'endpointId' | 'status'>;

/** What the rows of these deliveries say, by id. That is much cheaper than their events. */
export async function summariseDeliveries(
  session: Session,
  ids: readonly string[],
): Promise<Map<string, DeliverySummary>> {
  if (ids.length === 0) return new Map();
  const rows = await session.query<DeliverySummary>({
    name: 'summarise-deliveries',
    text: `SELECT ${deliveryId('id')} AS id, status,
       'ep_' || encode(uuid_send(nullif(endpoint_id, '${NO_ENDPOINT}')), 'hex') AS "endpointId"
     FROM ${DELIVERIES} AS d WHERE d.id = ANY($1::uuid[])`,
    values: [arrayOf('uuid', ids)],
  });
  return new Map(rows.map((row) => [row.id, row]));
}
