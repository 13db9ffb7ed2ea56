import type { Append } from '#event-store';
import { derivedCompletion } from '../domain/derived-completion.js';
import { ACCOUNT_CLOSED } from '../domain/route.js';
import { BatchCounter } from '../intake/batch-counter.js';
import { draft, type Arrival } from '../intake/draft.js';
import { MessageWriter } from '../intake/message-writer.js';
import { recordCompletions } from '../intake/record-arrivals.js';
import { dismiss } from '../rejected/dismiss-records.js';
import { batchFromRow, type BatchRow } from '../store/batch-rows.js';

const CHUNK = 200;

/**
 * Takes a chunk of a closed account's rejected records or open batches off the work lists, which also lets them be
 * archived. Says whether there were any. It comes before any lock on a body.
 */
export async function endOpenWork(tx: Append, accountId: string, actor: string): Promise<boolean> {
  return (await dismissRecords(tx, accountId, actor)) || completeBatches(tx, accountId, actor);
}

async function dismissRecords(tx: Append, accountId: string, actor: string): Promise<boolean> {
  const text = `
    SELECT encode(uuid_send(id), 'hex') AS id FROM rejected_messages
    WHERE account_id = $1 AND status = 'open' LIMIT ${CHUNK}`;
  const ids = (await tx.query<{ id: string }>(text, [accountId])).map(({ id }) => id);
  if (ids.length > 0) await dismiss(tx, ids, actor);
  return ids.length > 0;
}

/** Each gets a `batch.completed` that is skipped, as any message of a closed account is. */
async function completeBatches(tx: Append, accountId: string, actor: string): Promise<boolean> {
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
