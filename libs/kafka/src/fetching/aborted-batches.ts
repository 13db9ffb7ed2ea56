import type { RecordBatch } from './record-batches.js';

export interface AbortedTransaction {
  producerId: string;
  firstOffset: string;
}

type Header = Pick<RecordBatch, 'lastOffset' | 'producerId' | 'inTransaction' | 'isControl'>;

/**
 * The batches that belong to aborted transactions. kafkajs's own filter lets some through: when a fetch begins inside
 * two aborted transactions, and after a record whose key is four zero bytes.
 */
export function abortedBatches(batches: readonly Header[], transactions: readonly AbortedTransaction[]): Set<Header> {
  const notYetBegun = transactions.toSorted((a, b) => Number(BigInt(b.firstOffset) - BigInt(a.firstOffset)));
  const aborting = new Set<string>();
  const aborted = new Set<Header>();
  for (const batch of batches) {
    let next = notYetBegun.at(-1);
    while (next && BigInt(next.firstOffset) <= batch.lastOffset) {
      aborting.add(next.producerId);
      notYetBegun.pop();
      next = notYetBegun.at(-1);
    }
    if (batch.isControl) aborting.delete(batch.producerId);
    else if (batch.inTransaction && aborting.has(batch.producerId)) aborted.add(batch);
  }
  return aborted;
}
