import { paginate, type Batch, type Outcome } from '#client/rest';
import { confirm, type ConfirmOptions } from '../confirm.js';
import { connect } from '../connection.js';
import { accountOfBatch } from '../find-account.js';
import { pageSize, printList, type Layout, type ListOptions } from '../listing.js';
import { printResult, type AccountOptions } from '../options.js';
import { facts, shortTime } from '../table.js';
import { counted, print, printableJson } from '../terminal.js';

const LAYOUT: Layout<Batch> = {
  headings: ['ACCOUNT', 'BEGUN', 'LAST ITEM', 'ITEMS', 'FAILED', 'BATCH'],
  row: (batch) => [
    batch.account_id,
    shortTime(batch.created_at),
    shortTime(batch.updated_at),
    itemsOf(batch),
    batch.failed_items,
    batch.batch_id,
  ],
  none: 'No open batch matches.',
};

export async function listBatches(
  options: AccountOptions & ListOptions & { since?: string; until?: string },
): Promise<void> {
  const client = connect(options);
  const query = { account_id: options.account, since: options.since, until: options.until, limit: pageSize(options) };
  const batches = paginate((cursor) => client.listBatches({ ...query, status: 'open', cursor }));
  await printList(batches, LAYOUT, options);
}

export async function showBatch(id: string, options: AccountOptions): Promise<void> {
  const client = connect(options);
  const batch = await client.getBatch(await accountOfBatch(client, options.account, id), id);
  await print(options.json ? printableJson(batch, 2) : describeBatch(batch));
}

export async function completeBatch(id: string, options: AccountOptions & ConfirmOptions): Promise<void> {
  const client = connect(options);
  const account = await accountOfBatch(client, options.account, id);
  const batch = await client.getBatch(account, id);
  if (batch.status === 'open') {
    await confirm(
      options,
      `This tells ${account} that ${id} is ${batch.missing_items ? 'incomplete' : 'complete'}, with ${itemsOf(batch)} items. A batch is completed only once.`,
    );
  }
  const outcome = await client.completeBatch(account, id);
  await printResult(options, outcome, describeOutcome(outcome));
}

function describeBatch(batch: Batch): string {
  return facts([
    ['Batch', batch.batch_id],
    ['Account', batch.account_id],
    ['Status', batch.status],
    ['Items', `${itemsOf(batch)}: ${batch.completed_items} completed, ${batch.failed_items} failed`],
    ['Message', batch.message_id],
    ['Begun', shortTime(batch.created_at)],
    ['Last change', shortTime(batch.updated_at)],
  ]);
}

function describeOutcome({ status, id, reason, delivery_ids }: Outcome): string {
  switch (status) {
    case 'accepted':
      return `Completed by ${id}, with ${counted(delivery_ids.length, 'delivery', 'deliveries')}.`;
    case 'skipped':
      return `Completed by ${id}, which was skipped: ${reason}.`;
    case 'duplicate':
      return `It had been completed already, by ${id}. Nothing was sent.`;
  }
}

function itemsOf({ total_items, batch_size }: Batch): string {
  return batch_size === null ? String(total_items) : `${total_items} of ${batch_size}`;
}
