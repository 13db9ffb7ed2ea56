import type { Append } from '#event-store';
import { decide, stamp, type DeliveryCommand } from '../domain/decide.js';
import type { Delivery } from '../domain/delivery.js';
import type { DeliveryEvent } from '../domain/events.js';
import { evolve } from '../domain/evolve.js';
import {
  deleteQueueRows,
  insertQueueRows,
  LanesReady,
  queueRow,
  upsertQueueRows,
  type QueueRow,
} from '../queue/queue-rows.js';
import { deliveryRow, insertDeliveries, updateDeliveries } from './delivery-rows.js';
import { projectStats } from './stats-rows.js';

export type RequestedEvent = Extract<DeliveryEvent, { type: 'DeliveryRequested' }>;

/** A command's effect on one locked delivery. */
export interface Decision {
  before: Delivery;
  after: Delivery;
  events: DeliveryEvent[];
}

function announceReady(tx: Append, rows: readonly QueueRow[]): void {
  const lanes = new Map(rows.filter((row) => row.state === 'ready').map((row) => [row.lane, row.account_id]));
  if (lanes.size > 0) tx.announce(new LanesReady(lanes));
}

/** Starts deliveries: their events and every projection. A transaction calls it once, after its other writes. */
export function saveNewDeliveries(tx: Append, events: readonly RequestedEvent[]): void {
  if (events.length === 0) return;
  const deliveries = events.map((event) => evolve(null, event));
  const due = deliveries.flatMap((delivery) => queueRow(delivery, tx.now) ?? []);
  tx.send(insertDeliveries(deliveries.map(deliveryRow)));
  tx.send(insertQueueRows(due));
  projectStats(
    tx,
    deliveries.map((after) => ({ before: null, after })),
  );
  tx.append(events);
  announceReady(tx, due);
}

export function applyCommand(before: Delivery, command: DeliveryCommand, now: Date, actor: string): Decision {
  const events = stamp(before, decide(before, command, now), now, actor);
  return { before, after: events.reduce(evolve, before), events };
}

/** Makes the queue say what these deliveries say. With `released`, their old rows are known to be gone. */
export function projectQueue(tx: Append, deliveries: readonly Delivery[], { released = false } = {}): void {
  const due: QueueRow[] = [];
  const done: string[] = [];
  for (const delivery of deliveries) {
    const row = queueRow(delivery, tx.now);
    if (row) due.push(row);
    else if (!released) done.push(delivery.id);
  }
  if (due.length > 0) tx.send(upsertQueueRows(due));
  if (done.length > 0) tx.send(deleteQueueRows(done));
  announceReady(tx, due);
}

/** The events of these decisions and every projection, in a fixed number of statements. */
export function saveDecisions(tx: Append, decisions: readonly Decision[], options?: { released: boolean }): void {
  const changes = decisions.filter((decision) => decision.events.length > 0);
  if (changes.length === 0) return;
  const deliveries = changes.map((change) => change.after);
  tx.send(updateDeliveries(deliveries.map(deliveryRow)));
  projectQueue(tx, deliveries, options);
  projectStats(tx, changes);
  tx.append(changes.flatMap((change) => change.events));
}
