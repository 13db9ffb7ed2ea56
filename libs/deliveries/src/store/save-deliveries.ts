import type { Append } from '#event-store';
import { decide, stamp, type DeliveryCommand } from '../domain/decide.js';
import type { Delivery } from '../domain/delivery.js';
import type { DeliveryEvent } from '../domain/events.js';
import { evolve } from '../domain/evolve.js';
import type { Handover } from '../queue/handover.js';
import { projectStats, type DeliveryChange } from '../stats/stats-changes.js';
import { projectUndelivered } from '../undelivered/undelivered-rows.js';
import {
  deleteRows,
  DELIVERY_TABLES,
  finishedRow,
  insertFinishedRows,
  insertOpenRows,
  openRow,
  updateLeasedRows,
  type FinishedRow,
  type OpenRow,
} from './delivery-rows.js';
import type { LockedDelivery } from './load-deliveries.js';

export type RequestedEvent = Extract<DeliveryEvent, { type: 'DeliveryRequested' }>;

/** A command's effect on one delivery. */
export interface Decision {
  before: Delivery;
  after: Delivery;
  events: DeliveryEvent[];
}

/** Work became ready in these lanes, each given with its account. */
export class LanesReady {
  constructor(readonly lanes: ReadonlyMap<string, string>) {}
}

export function applyCommand(before: Delivery, command: DeliveryCommand, now: Date, actor: string): Decision {
  const events = stamp(before, decide(before, command, now), now, actor);
  return { before, after: events.reduce(evolve, before), events };
}

/** Writes the row of each delivery into the table where it belongs. It must have no row in either. */
export function projectDeliveries(
  tx: Append,
  deliveries: readonly Delivery[],
  adjust?: (row: OpenRow, delivery: Delivery) => void,
): void {
  const open: OpenRow[] = [];
  const finished: FinishedRow[] = [];
  const ready = new Map<string, string>();
  for (const delivery of deliveries) {
    const row = openRow(delivery, tx.now);
    if (!row) finished.push(finishedRow(delivery));
    else {
      adjust?.(row, delivery);
      open.push(row);
      if (row.state === 'ready') ready.set(row.lane, row.account_id);
    }
  }
  if (open.length > 0) tx.send(insertOpenRows(open));
  if (finished.length > 0) tx.send(insertFinishedRows(finished));
  if (ready.size > 0) tx.announce(new LanesReady(ready));
}

function projectCounts(tx: Append, changes: readonly DeliveryChange[]): void {
  projectStats(tx, changes);
  projectUndelivered(tx, changes);
}

/** New deliveries, for a caller that appends their events. With `handover`, those that get a slot are born leased. */
export function projectNewDeliveries(tx: Append, events: readonly RequestedEvent[], handover?: Handover): void {
  if (events.length === 0) return;
  const deliveries = events.map((event) => evolve(null, event));
  projectDeliveries(tx, deliveries, handover && ((row, delivery) => handover.offer(row, delivery)));
  handover?.save(tx);
  projectCounts(
    tx,
    deliveries.map((after) => ({ before: null, after })),
  );
}

/** Starts deliveries: their events and every projection. */
export function saveNewDeliveries(tx: Append, events: readonly RequestedEvent[]): void {
  projectNewDeliveries(tx, events);
  tx.append(events);
}

/** Saves the ends of attempts. The caller has deleted their rows, with the leases. */
export function saveEndedAttempts(tx: Append, decisions: readonly Decision[]): void {
  projectDeliveries(
    tx,
    decisions.map(({ after }) => after),
  );
  projectCounts(tx, decisions);
  tx.append(decisions.flatMap(({ events }) => events));
}

/** Asks for one extra attempt of each. The caller has locked their bodies. */
export function requestRetries(
  tx: Append,
  deliveries: readonly (LockedDelivery & { repeat?: string })[],
  actor: string,
): void {
  changeDeliveries(tx, deliveries, actor, ({ delivery, lease, repeat }) => ({
    type: 'RequestRetry',
    attemptInFlight: lease && { number: delivery.attemptCount + 1, trigger: lease.trigger },
    repeat,
  }));
}

/** Applies a command to each locked delivery, and saves the events and every projection. */
export function changeDeliveries<Locked extends LockedDelivery>(
  tx: Append,
  locked: readonly Locked[],
  actor: string,
  commandFor: (locked: Locked) => DeliveryCommand,
): void {
  const changes = locked
    .map((one) => ({ ...one, ...applyCommand(one.delivery, commandFor(one), tx.now, actor) }))
    .filter(({ events }) => events.length > 0);
  const leased = changes.flatMap(({ lease, after }) => (lease ? after : []));
  if (leased.length > 0) tx.send(updateLeasedRows(leased));

  const replaced = changes.filter(({ lease }) => !lease);
  for (const table of DELIVERY_TABLES) {
    const ids = replaced.flatMap((change) => (change.table === table ? change.after.id : []));
    if (ids.length > 0) tx.send(deleteRows(table, ids));
  }
  projectDeliveries(
    tx,
    replaced.map(({ after }) => after),
  );
  projectCounts(tx, changes);
  tx.append(changes.flatMap(({ events }) => events));
}
