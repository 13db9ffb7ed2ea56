import { byId, difference, foldStreams, lastPosition, within } from '#event-store';
import type { Comparison, Digest, IdRange, Pass } from '#event-store';
import { toUuid } from '#platform';
import type { Delivery } from '../domain/delivery.js';
import type { DeliveryEvent } from '../domain/events.js';
import { evolve } from '../domain/evolve.js';
import { placeOf } from '../order/places.js';
import { compareMissed } from '../undelivered/compare-rows.js';
import { deleteRows, DELIVERY_TABLES, finishedRow, openRow, type FinishedRow, type OpenRow } from './delivery-rows.js';
import { existing } from './load-deliveries.js';
import { projectDeliveries, type RequestedEvent } from './save-deliveries.js';

/** The sweep may promote a row between the start of this transaction and its reading. */
const PROMOTION_SLACK_MS = 30_000;

/** `true_place` is the place that history gives a row which has one. */
type StoredRow = OpenRow & { place: string | null; true_place: string | null };

const TRUE_PLACE = `CASE WHEN place IS NOT NULL THEN ${placeOf('d')} END AS true_place`;

/** All that a delivery's stream gives. */
interface Folded {
  delivery: Delivery;
  requested: RequestedEvent | null;
  digests: Digest[];
}

function take(before: Folded | null, event: DeliveryEvent): Folded {
  const delivery = evolve(before?.delivery ?? null, event);
  // `evolve` has no answer for a type that it does not know.
  if (!delivery) throw new Error(`its type, ${event.type}, is not known`);
  const { messageId, id: deliveryId } = delivery;
  const { requested = null, digests = [] } = before ?? {};
  if (event.type === 'DeliveryRequested' && event.data.message) {
    const { body_sha256, endpoint_id, url_sha256 } = event.data;
    const urlSha256 = endpoint_id === undefined ? url_sha256 : undefined;
    return { delivery, requested: event, digests: [{ kind: 'body', messageId, sha256: body_sha256, urlSha256 }] };
  }
  if ('response_sha256' in event.data && event.data.response_sha256) {
    const { number, response_sha256: sha256 } = event.data;
    return { delivery, requested, digests: [...digests, { kind: 'response', messageId, deliveryId, number, sha256 }] };
  }
  return { delivery, requested, digests };
}

/** What the stored values of a delivery with these events must hash to. */
export function digestsOfDelivery(events: readonly DeliveryEvent[]): Digest[] {
  return events.reduce<Folded | null>(take, null)?.digests ?? [];
}

/**
 * No event records that a row was promoted when its time came, held back by a fault of ours, taken out of its lane for
 * a pause or a line, or put back as due from the end of either.
 */
function withLiveChanges(expected: OpenRow, stored: StoredRow | undefined, soon: Date): Partial<StoredRow> {
  if (!stored) return expected;
  const { waiting_reason } = stored;
  const isInLine = stored.state === 'in_line' && stored.place !== null;
  const isLive = isInLine || stored.state === 'waiting' || (stored.state === 'paused' && expected.state === 'ready');
  const wasResumed =
    stored.state !== 'waiting' &&
    stored.due_at &&
    expected.due_at &&
    expected.due_at < stored.due_at &&
    stored.due_at <= soon;
  return {
    ...expected,
    state: isLive ? stored.state : expected.state,
    waiting_reason,
    due_at: waiting_reason !== null || wasResumed ? stored.due_at : expected.due_at,
    place: stored.true_place,
  };
}

/** What is wrong with a delivery's rows, a sentence each. A leased row is left alone: the end of its attempt replaces it. */
function driftOf(
  id: string,
  delivery: Delivery | undefined,
  soon: Date,
  open?: StoredRow,
  finished?: FinishedRow,
): string[] {
  const leased = delivery !== undefined && Boolean(open?.lease_token);
  const due = delivery && !leased ? openRow(delivery, soon) : null;
  return Object.entries({
    open_deliveries: leased ? null : difference(due && withLiveChanges(due, open, soon), open),
    finished_deliveries: difference(delivery && !leased && !due ? finishedRow(delivery) : null, finished),
  }).flatMap(([table, found]) => (found ? `The ${table} row of dlv_${id} ${found}.` : []));
}

/**
 * Compares the rows of a range of deliveries with their events, and gives the events that begin a message.
 * Rows are read, and locked, before the events: whatever a row shows, the fold then includes.
 */
export async function compareDeliveries(pass: Pass, range: IdRange, comparison: Comparison): Promise<RequestedEvent[]> {
  const { tx, locking } = pass;
  const read = <Row>(table: string, columns: string): Promise<Row[]> =>
    tx.query(`SELECT ${columns} FROM ${table} AS d WHERE ${within('id')} ORDER BY id ${locking ? 'FOR UPDATE' : ''}`, [
      range.after,
      range.last,
    ]);
  tx.locking('deliveries');
  const horizon = await lastPosition(tx);
  const open = byId(await read<StoredRow>('open_deliveries', `*, ${TRUE_PLACE}`), 'id', [
    'message_id',
    'endpoint_id',
    'lane',
    'added_to',
  ]);
  const finished = byId(await read<FinishedRow>('finished_deliveries', '*'), 'id', ['endpoint_id', 'added_to']);
  const { states, passedOver } = await foldStreams(tx, range, { prefix: 'dlv', evolve: take, horizon }, comparison);

  // A row that was replaced while its lock was awaited only seems to be missing. Another pass compares it.
  const unseen = [...states.keys()].filter((id) => !open.has(id) && !finished.has(id));
  for (const id of locking ? await existing(tx, unseen) : []) {
    passedOver.add(toUuid(id));
    comparison.unsettled = true;
  }

  const soon = new Date(tx.now.getTime() + PROMOTION_SLACK_MS);
  const wrong = [...new Set([...states.keys(), ...open.keys(), ...finished.keys()])].filter((id) => {
    const drift = passedOver.has(id) ? [] : driftOf(id, states.get(id)?.delivery, soon, open.get(id), finished.get(id));
    comparison.drift.push(...drift);
    return drift.length > 0;
  });
  comparison.repairs.push(() => {
    const isLeased = (id: string): boolean => states.has(id) && Boolean(open.get(id)?.lease_token);
    const stored = { open_deliveries: open, finished_deliveries: finished };
    for (const table of DELIVERY_TABLES) {
      const ids = wrong.filter((id) => stored[table].has(id) && !(table === 'open_deliveries' && isLeased(id)));
      if (ids.length > 0) tx.send(deleteRows(table, ids));
    }
    projectDeliveries(
      tx,
      wrong.flatMap((id) => (isLeased(id) ? [] : (states.get(id)?.delivery ?? []))),
    );
  });

  const folded = [...states.values()];
  comparison.digests.push(...folded.flatMap(({ digests }) => digests));
  const firsts = folded.flatMap(({ requested }) => requested ?? []);
  await compareMissed(tx, firsts, comparison);
  return firsts;
}
