import {
  paginate,
  type Client,
  type Delivery,
  type DeliveryQuery,
  type FoundMessages,
  type MessageSearch,
} from '#client/rest';
import { archivedDeliveries, archivedRow, type ArchivedDelivery } from '../archive/archived-deliveries.js';
import { connect } from '../connection.js';
import { accountsWith, knownAccount } from '../find-account.js';
import { pageSize, printList, type Layout, type ListOptions } from '../listing.js';
import type { AccountOptions } from '../options.js';
import { shortTime, type Cell } from '../table.js';
import { note, printable } from '../terminal.js';
import { filterOf, type FilterOptions } from './options.js';

interface Options extends AccountOptions, ListOptions, FilterOptions {
  job?: string;
  batch?: string;
}

const LAYOUT: Layout<Delivery | ArchivedDelivery> = {
  headings: ['ID', 'CREATED', 'EVENT', 'JOB OR BATCH', 'STATUS', 'ATTEMPTS', 'LAST', 'URL'],
  row: (delivery) => ('archived' in delivery ? archivedRow(delivery) : rowOf(delivery)),
  none: 'No delivery matches.',
};

export async function listDeliveries(options: Options): Promise<void> {
  const client = connect(options);
  const search = { job_id: options.job, batch_id: options.batch };
  const account = await knownAccount(client, options.account);
  const query = { ...filterOf(options), ...search, limit: pageSize(options) };
  const count = await printList(deliveriesOf(client, account, query), LAYOUT, options);
  if (count === 0 && (options.job || options.batch)) await explainAbsence(client, account, search);
}

async function* deliveriesOf(
  client: Client,
  account: string | null,
  query: DeliveryQuery,
): AsyncGenerator<Delivery | ArchivedDelivery> {
  const accounts = account ? [account] : await accountsWith(client, { job_id: query.job_id, batch_id: query.batch_id });
  for (const one of accounts) yield* paginate((cursor) => client.listDeliveries(one, { ...query, cursor }));
  yield* archivedDeliveries(client, account, query);
}

/** A job with no delivery was skipped, rejected or never published. */
async function explainAbsence(client: Client, account: string | null, search: MessageSearch): Promise<void> {
  const ownAccount = (await client.getMe()).account_id;
  const found: FoundMessages = await (ownAccount
    ? client.listMessages(ownAccount, search)
    : client.findMessages(search));
  const concerns = ({ account_id }: { account_id: string | null }): boolean =>
    account === null || account_id === null || account_id === account;

  for (const { id, event, status, reason, detail } of found.data.filter(concerns)) {
    if (status === 'skipped') note(printable(`Message ${id} (${event}) was skipped: ${detail ?? reason}`));
  }
  for (const { topic, partition, offset, reason } of found.rejected?.filter(concerns) ?? []) {
    note(printable(`The record at ${topic}, partition ${partition}, offset ${offset} was rejected: ${reason}`));
  }
}

function rowOf(delivery: Delivery): Cell[] {
  return [
    delivery.id,
    shortTime(delivery.created_at),
    delivery.event,
    delivery.job_id ?? delivery.batch_id,
    delivery.status,
    delivery.attempt_count,
    delivery.last_status_code ?? delivery.last_error,
    delivery.url,
  ];
}
