export interface FetchedPartition {
  abortedTransactions: { producerId: string; firstOffset: string }[];
  messages: {
    offset: string;
    isControlRecord: boolean;
    batchContext: { producerId: string; inTransaction: boolean };
  }[];
}

/**
 * Marks the records of aborted transactions as control records, which kafkajs passes over. Its own filter lets some
 * through: when a fetch begins inside two aborted transactions, and after a record whose key is four zero bytes.
 */
export function hideAborted(partition: FetchedPartition): void {
  const notYetBegun = partition.abortedTransactions
    .splice(0)
    .sort((a, b) => Number(BigInt(b.firstOffset) - BigInt(a.firstOffset)));
  if (notYetBegun.length === 0) return;
  const aborting = new Set<string>();
  for (const record of partition.messages) {
    let next = notYetBegun.at(-1);
    while (next && BigInt(next.firstOffset) <= BigInt(record.offset)) {
      aborting.add(next.producerId);
      notYetBegun.pop();
      next = notYetBegun.at(-1);
    }
    const { producerId, inTransaction } = record.batchContext;
    if (record.isControlRecord) aborting.delete(producerId);
    else record.isControlRecord = inTransaction && aborting.has(producerId);
  }
}
