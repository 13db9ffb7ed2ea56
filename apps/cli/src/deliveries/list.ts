import {
  paginate,
  type Client,
  type Delivery,
  type DeliveryQuery,
  type FoundMessages,
  type MessageSearch,
} from '#client/rest';
import { connect } from '../connection.js';
import { table, type Cell } from '../table.js';
import { note, print, printable, printableJson } from '../terminal.js';
import { accountIsMissing, knownAccount } from './find-account.js';
import { filterOf, type FilterOptions, type SharedOptions } from './options.js';

interface ListOptions extends SharedOptions, FilterOptions {
  job?: string;
  batch?: string;
  limit: number;
  all?: true;
}

const PAGE_SIZE = 1000;
const HEADINGS = ['ID', 'CREATED', 'EVENT', 'JOB OR BATCH', 'STATUS', 'ATTEMPTS', 'LAST', 'URL'];

export async function listDeliveries(options: ListOptions): Promise<void> {
  const client = connect(options);
  const search = { job_id: options.job, batch_id: options.batch };
  const account = await knownAccount(client, options.account);
  const accounts = account ? [account] : await accountsWith(client, search);
  const limit = options.all ? Infinity : options.limit;
  const output = options.json ? jsonArray() : tableInPages();

  let count = 0;
  let hasMore = false;
  const query = { ...filterOf(options), ...search, limit: Math.min(limit + 1, PAGE_SIZE) };
  for await (const delivery of deliveriesOf(client, accounts, query)) {
    hasMore = count === limit;
    if (hasMore) break;
    await output.add(delivery);
    count++;
  }
  await output.end();

  if (hasMore) note(`These are the newest ${count}. For more, use --limit or --all.`);
  if (count === 0) note('No delivery matches.');
  if (count === 0 && (options.job || options.batch)) await explainAbsence(client, account, search);
}

async function accountsWith(client: Client, search: MessageSearch): Promise<string[]> {
  if (!search.job_id && !search.batch_id) throw await accountIsMissing(client);
  const accounts = new Set<string>();
  for await (const message of paginate((cursor) => client.findMessages({ ...search, cursor, limit: PAGE_SIZE }))) {
    accounts.add(message.account_id);
  }
  return [...accounts];
}

async function* deliveriesOf(client: Client, accounts: string[], query: DeliveryQuery): AsyncGenerator<Delivery> {
  for (const account of accounts) yield* paginate((cursor) => client.listDeliveries(account, { ...query, cursor }));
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

interface Output {
  add(delivery: Delivery): Promise<void>;
  end(): Promise<void>;
}

function jsonArray(): Output {
  let held: string | null = null;
  return {
    async add(delivery) {
      await print(held === null ? '[' : `  ${held},`);
      held = printableJson(delivery);
    },
    end: () => print(held === null ? '[]' : `  ${held}\n]`),
  };
}

/** Columns are aligned within each page, so that a list of any length needs little memory. */
function tableInPages(): Output {
  const rows: Cell[][] = [];
  let headings: string[] | null = HEADINGS;
  async function flush(): Promise<void> {
    if (rows.length > 0) await print(table(headings, rows.splice(0)));
    headings = null;
  }
  return {
    async add(delivery) {
      if (rows.push(rowOf(delivery)) === PAGE_SIZE) await flush();
    },
    end: flush,
  };
}

function rowOf(delivery: Delivery): Cell[] {
  return [
    delivery.id,
    delivery.created_at.replace(/\.\d+Z$/, 'Z'),
    delivery.event,
    delivery.job_id ?? delivery.batch_id,
    delivery.status,
    delivery.attempt_count,
    delivery.last_status_code ?? delivery.last_error,
    delivery.url,
  ];
}
