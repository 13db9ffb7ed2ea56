import { paginate, type Client, type MessageSearch, type Page } from '#client/rest';
import { Failure, UsageFailure } from './failure.js';
import { PAGE_SIZE } from './listing.js';

/** The account that was named, or the one that the key belongs to. Null for a staff key with none named. */
export async function knownAccount(client: Client, named: string | undefined): Promise<string | null> {
  return named ?? (await client.getMe()).account_id;
}

/** The account that was named, the key's own, or the one in the delivery's history. */
export async function accountOfDelivery(client: Client, named: string | undefined, id: string): Promise<string> {
  const known = await knownAccount(client, named);
  if (known !== null) return known;
  if (!id.startsWith('dlv_')) {
    throw new Failure(
      `There is no delivery ${id}. Their ids begin with dlv_; "deliveries list --job ID" finds a job's.`,
    );
  }
  const [first] = (await client.listEvents({ stream: id, limit: 1 })).data;
  if (first?.account_id) return first.account_id;
  throw new Failure(`There is no delivery ${id}.`);
}

/** The account that was named, the key's own, or the one in the endpoint's history. */
export async function accountOfEndpoint(client: Client, named: string | undefined, id: string): Promise<string> {
  const known = await knownAccount(client, named);
  if (known !== null) return known;
  if (!id.startsWith('ep_')) throw new Failure(`There is no endpoint ${id}. Their ids begin with ep_.`);
  const [first] = (await client.listEvents({ stream: id, limit: 1 })).data;
  if (first?.account_id) return first.account_id;
  throw new Failure(`History does not say whose ${id} is. Check the id, or name the account with --account.`);
}

/** The account that was named, the key's own, or the only one that has a batch with this id. */
export async function accountOfBatch(client: Client, named: string | undefined, id: string): Promise<string> {
  const known = await knownAccount(client, named);
  if (known !== null) return known;
  const [account, ...others] = await accountsWith(client, { batch_id: id });
  if (account === undefined) throw new Failure(`No message is of the batch ${id}. Check the id, or give --account.`);
  if (others.length === 0) return account;
  throw new UsageFailure(`Say which account, with --account: ${[account, ...others].join(', ')} have such a batch.`);
}

/** The accounts that have a message of a job or batch. */
export async function accountsWith(client: Client, search: MessageSearch): Promise<string[]> {
  if (!search.job_id && !search.batch_id) throw await accountIsMissing(client);
  const accounts = new Set<string>();
  const read = async (cursor?: string): Promise<Page<{ account_id: string }>> => {
    const { data, archived = [], next_cursor } = await client.findMessages({ ...search, cursor, limit: PAGE_SIZE });
    return { data: [...data, ...archived], next_cursor };
  };
  for await (const message of paginate(read)) accounts.add(message.account_id);
  return [...accounts];
}

/** The account that was named, or the key's own. */
export async function requireAccount(client: Client, named: string | undefined): Promise<string> {
  const known = await knownAccount(client, named);
  if (known === null) throw await accountIsMissing(client);
  return known;
}

/** Asks for --account, naming some that exist. */
async function accountIsMissing(client: Client): Promise<UsageFailure> {
  const { data, next_cursor } = await client.listAccounts({ limit: 5 });
  const ids = [...data.map(({ id }) => id), ...(next_cursor ? ['…'] : [])];
  return new UsageFailure(`Say which account, with --account. The server has ${ids.join(', ') || 'none yet'}.`);
}
