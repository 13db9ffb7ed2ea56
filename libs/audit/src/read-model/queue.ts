import { type Delivery, projectQueue, queueRow } from '#deliveries';
import type { Append } from '#event-store';
import { arrayOf, type Session, toUuid } from '#platform';
import { byId, difference } from './compare-rows.js';
import { type Comparison, type IdRange, within } from './section.js';

/** The sweep may promote a row between the start of this transaction and its reading. */
const PROMOTION_SLACK_MS = 30_000;

type ExpectedRow = Omit<NonNullable<ReturnType<typeof queueRow>>, 'state'> & { state: string };
type StoredRow = ExpectedRow & { waiting_reason: string | null };

export async function readQueue(session: Session, range: IdRange): Promise<Map<string, StoredRow>> {
  const text = `SELECT * FROM queue WHERE ${within('delivery_id')}`;
  return byId(await session.query<StoredRow>(text, [range.after, range.last]), 'delivery_id', ['message_id', 'lane']);
}

/** No event records that a row was promoted when its time came, or held back by a fault of ours. */
function withLiveChanges(expected: ExpectedRow, stored: StoredRow | undefined): ExpectedRow {
  if (!stored) return expected;
  const state = stored.state === 'waiting' ? 'waiting' : expected.state;
  return { ...expected, state, due_at: stored.waiting_reason === null ? expected.due_at : stored.due_at };
}

/** A leased row is left alone: it is an attempt in flight, whose end writes the row anew. */
export function compareQueue(
  tx: Append,
  deliveries: readonly Delivery[],
  queue: ReadonlyMap<string, StoredRow>,
  comparison: Comparison,
): void {
  const soon = new Date(tx.now.getTime() + PROMOTION_SLACK_MS);
  const differs = (id: string, expected: ExpectedRow | null): boolean => {
    const stored = queue.get(id);
    const found = stored?.state !== 'leased' && difference(expected && withLiveChanges(expected, stored), stored);
    if (found) comparison.drift.push(`The queue row of dlv_${id} ${found}.`);
    return Boolean(found);
  };
  const wrong = deliveries.filter((delivery) => differs(toUuid(delivery.id), queueRow(delivery, soon)));
  const known = new Set(deliveries.map(({ id }) => toUuid(id)));
  const stray = [...queue.keys()].filter((id) => !known.has(id) && differs(id, null));

  comparison.repairs.push(() => {
    projectQueue(tx, wrong);
    if (stray.length === 0) return;
    tx.send({ text: 'DELETE FROM queue WHERE delivery_id = ANY($1::uuid[])', values: [arrayOf('uuid', stray)] });
  });
}
