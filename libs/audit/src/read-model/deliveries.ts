import {
  type Delivery,
  type DeliveryEvent,
  deliveryRow,
  type DeliveryRow,
  evolve,
  insertDeliveries,
  upsertDeliveries,
} from '#deliveries';
import { lastPosition } from '#event-store';
import { messageRow, type MessageRow } from '#messages';
import { arrayOf } from '#platform';
import { byId, difference } from './compare-rows.js';
import type { Digest } from './digests.js';
import { foldStreams } from './fold-streams.js';
import { compareMessages } from './messages.js';
import { compareQueue, readQueue } from './queue.js';
import { Comparison, type IdRange, type Pass, type Section, within } from './section.js';

/** All that a delivery's stream gives. */
interface Yield {
  delivery: Delivery;
  message: MessageRow | null;
  digests: Digest[];
}

function take(before: Yield | null, event: DeliveryEvent): Yield {
  const delivery = evolve(before?.delivery ?? null, event);
  // `evolve` has no answer for a type that it does not know.
  if (!delivery) throw new Error(`its type, ${event.type}, is not known`);
  const { messageId, id: deliveryId } = delivery;
  const { message = null, digests = [] } = before ?? {};
  if (event.type === 'DeliveryRequested' && event.data.message) {
    const { body_sha256, endpoint_id, url_sha256 } = event.data;
    const urlSha256 = endpoint_id === undefined ? url_sha256 : undefined;
    return {
      delivery,
      message: messageRow(event),
      digests: [{ kind: 'body', messageId, sha256: body_sha256, urlSha256 }],
    };
  }
  if ('response_sha256' in event.data && event.data.response_sha256) {
    const { number, response_sha256: sha256 } = event.data;
    return { delivery, message, digests: [...digests, { kind: 'response', messageId, deliveryId, number, sha256 }] };
  }
  return { delivery, message, digests };
}

/** Rows are read, and locked, before the events: whatever a row shows, the fold then includes. */
async function compare(pass: Pass, range: IdRange): Promise<Comparison> {
  const { tx } = pass;
  const comparison = new Comparison();
  const [horizon, rows, queue] = await Promise.all([
    lastPosition(tx),
    tx.query<DeliveryRow>(
      `SELECT * FROM deliveries WHERE ${within('id')} ORDER BY id ${pass.locking ? 'FOR UPDATE' : ''}`,
      [range.after, range.last],
    ),
    readQueue(tx, range),
  ]);
  const { states, passedOver } = await foldStreams(tx, range, { prefix: 'dlv', evolve: take, horizon }, comparison);
  const stored = byId(rows, 'id', ['message_id', 'endpoint_id']);

  const missing: DeliveryRow[] = [];
  const changed: DeliveryRow[] = [];
  const stray: string[] = [];
  for (const id of new Set([...states.keys(), ...stored.keys()])) {
    if (passedOver.has(id)) continue;
    const delivery = states.get(id)?.delivery;
    const expected = delivery ? deliveryRow(delivery) : null;
    const found = difference(expected, stored.get(id));
    if (!found) continue;
    comparison.drift.push(`The deliveries row of dlv_${id} ${found}.`);
    if (expected) (stored.has(id) ? changed : missing).push(expected);
    else stray.push(id);
  }
  // With no row to lock, the end of an attempt in flight can still take the queue row away.
  comparison.unsettled = missing.some(({ id }) => queue.has(id));

  const folded = [...states.values()];
  comparison.digests.push(...folded.flatMap(({ digests }) => digests));
  await compareMessages(
    tx,
    folded.flatMap(({ message }) => message ?? []),
    comparison,
  );
  comparison.repairs.push(() => {
    if (missing.length > 0) tx.send(insertDeliveries(missing));
    if (changed.length > 0) tx.send(upsertDeliveries(changed));
    if (stray.length > 0)
      tx.send({ text: 'DELETE FROM deliveries WHERE id = ANY($1::uuid[])', values: [arrayOf('uuid', stray)] });
  });
  for (const id of passedOver) queue.delete(id);
  compareQueue(
    tx,
    folded.map(({ delivery }) => delivery),
    queue,
    comparison,
  );
  return comparison;
}

/** Each `dlv_` stream gives a row in `deliveries`, one in `queue` while it is due, and the first its message's. */
export const deliveriesSection: Section = {
  name: 'deliveries',
  prefix: 'dlv',
  tables: { deliveries: 'id', queue: 'delivery_id' },
  compare,
};
