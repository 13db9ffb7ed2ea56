import type { Append } from '#event-store';
import { derivedCompletion } from '../domain/derived-completion.js';
import { ACCOUNT_CLOSED } from '../domain/route.js';
import { BatchCounter } from '../intake/batch-counter.js';
import { draft, type Arrival } from '../intake/draft.js';
import { MessageWriter } from '../intake/message-writer.js';
import { recordCompletions } from '../intake/record-arrivals.js';
import { batchFromRow, type BatchRow } from '../store/batch-rows.js';

const CHUNK = 200;

/**
 * Gives a chunk of a closed account's open batches a `batch.completed`, which is skipped as any of its messages is, so
 * that they can be archived. Says whether there were any. It comes before any lock on a body.
 */
export async function completeOpenBatches(tx: Append, accountId: string, actor: string): Promise<boolean> {
  const text = `SELECT * FROM batches WHERE message_id IS NULL AND account_id = $1 ORDER BY created_at LIMIT ${CHUNK}`;
  const open = (await tx.query<BatchRow>(text, [accountId])).map(batchFromRow);
  const arrivals = open.map((batch): Arrival => {
    return { message: derivedCompletion(batch, batch, tx.now), actor, ownUrl: null, derived: 'on request' };
  });
  const [batches, writer] = [new BatchCounter(tx), new MessageWriter(tx)];
  await batches.lock(arrivals);
  await recordCompletions(arrivals, writer, batches, (arrival) => draft(arrival, ACCOUNT_CLOSED, tx.now));
  batches.save();
  writer.save();
  return open.length > 0;
}
