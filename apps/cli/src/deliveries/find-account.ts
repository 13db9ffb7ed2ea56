import type { Client } from '#client/rest';
import { Failure, UsageFailure } from '../failure.js';

/** The account that was named, or the one that the key belongs to. Null for a staff key with none named. */
export async function knownAccount(client: Client, named: string | undefined): Promise<string | null> {
  return named ?? (await client.getMe()).account_id;
}

/** A delivery's first event says whose it is, so its id alone is enough. */
export async function accountOfDelivery(client: Client, id: string): Promise<string> {
  const [first] = id.startsWith('dlv_') ? (await client.listEvents({ stream: id, limit: 1 })).data : [];
  if (first?.account_id) return first.account_id;
  const advice = id.startsWith('dlv_') ? '' : ' Their ids begin with dlv_; "deliveries list --job ID" finds a job\'s.';
  throw new Failure(`There is no delivery ${id}.${advice}`);
}

/** Asks for --account, naming some that exist. */
export async function accountIsMissing(client: Client): Promise<UsageFailure> {
  const { data, next_cursor } = await client.listAccounts({ limit: 5 });
  const ids = [...data.map(({ id }) => id), ...(next_cursor ? ['…'] : [])];
  return new UsageFailure(`Say which account, with --account. The server has ${ids.join(', ') || 'none yet'}.`);
}
