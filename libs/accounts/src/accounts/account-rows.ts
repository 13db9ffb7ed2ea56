import { recordName } from '#access';
import type { Append } from '#event-store';
import { bulk, ConflictError, NotFoundError, type Cipher, type Session } from '#platform';
import { generateSecret } from '#sender';
import { appendEvents, type AccountEvent } from '../events.js';
import { appendNext } from '../evolve.js';
import { ACCOUNTS } from '../sql-fragments.js';
import { AccountEntity } from './account.entity.js';
import { evolveAccount } from './evolve-account.js';

export interface NewAccount {
  id: string;
  actor: string;
  name?: string | null;
  secret?: string;
}

const insertAccounts = bulk(
  'create-accounts',
  { id: 'text', name: 'text', secret: 'bytea', created_at: 'timestamptz' },
  ({ rows, names }) => `
    INSERT INTO accounts (${names}, updated_at, version)
    SELECT ${names}, created_at, 1 FROM ${rows} ORDER BY id COLLATE "C"
    ON CONFLICT DO NOTHING RETURNING id`,
);

export function accountStream(accountId: string): string {
  return `acct:${accountId}`;
}

/** The route of an account's secret or of an endpoint's own, for an error to name. */
export function secretPath(accountId: string, endpointId?: string): string {
  return `/v1/accounts/${accountId}${endpointId ? `/endpoints/${endpointId}` : ''}/secret`;
}

export function accountNotFound(accountId: string): NotFoundError {
  return new NotFoundError(
    `There is no account ${accountId}. Its first message creates it, and so does PUT /v1/accounts/${accountId}.`,
  );
}

/** Creates those that do not exist, in id order so that two transactions cannot deadlock, and returns their ids. */
export async function createAccounts(tx: Append, accounts: NewAccount[], cipher: Cipher): Promise<Set<string>> {
  const rows = accounts.map(({ id, name = null, secret = generateSecret() }) => ({
    id,
    name,
    secret: cipher.seal(secret),
    created_at: tx.now,
  }));
  const created = new Set((await tx.query<{ id: string }>(insertAccounts(rows))).map(({ id }) => id));
  appendEvents(
    tx,
    accounts
      .filter(({ id }) => created.has(id))
      .map(({ id, actor, name = null, secret }) => ({
        stream: accountStream(id),
        version: 1,
        type: 'AccountCreated',
        accountId: id,
        occurredAt: tx.now,
        actor,
        data: { ...recordName(tx, id, name), secret_imported: secret !== undefined },
      })),
  );
  return created;
}

export async function requireAccount(session: Session, id: string): Promise<AccountEntity> {
  const account = await session.manager.findOneBy(AccountEntity, { id });
  if (!account) throw accountNotFound(id);
  return account;
}

/** For the description of a route's 409. */
export const ACCOUNT_CLOSED = 'The account is closed.';

function refuseClosed(account: AccountEntity): AccountEntity {
  const { id, closed_at } = account;
  if (!closed_at) return account;
  throw new ConflictError(
    `Account ${id} was closed at ${closed_at.toISOString()}, for good. A customer who returns needs a new id.`,
  );
}

export async function requireOpenAccount(session: Session, id: string): Promise<AccountEntity> {
  return refuseClosed(await requireAccount(session, id));
}

export async function lockAccountEvenIfClosed(tx: Append, id: string): Promise<AccountEntity> {
  await tx.query('SELECT FROM accounts WHERE id = $1 FOR NO KEY UPDATE', [id]);
  return requireAccount(tx, id);
}

/** For a change, which a closed account refuses. */
export async function lockAccount(tx: Append, id: string): Promise<AccountEntity> {
  return refuseClosed(await lockAccountEvenIfClosed(tx, id));
}

/** Makes every process read the account's routing again. */
export function raiseRoutingVersion(tx: Append, id: string): void {
  tx.send({ text: 'UPDATE accounts SET routing_version = new_routing_version() WHERE id = $1', values: [id] });
}

/** Appends an event, and brings the locked row in line with it. `values` has what the event may not hold. */
export async function changeAccount(
  tx: Append,
  account: AccountEntity,
  event: AccountEvent & { actor: string },
  values: Partial<AccountEntity> = {},
): Promise<void> {
  const next = appendNext(tx, account, { ...event, stream: accountStream(account.id), accountId: account.id });
  const { id, ...columns } = Object.assign(account, evolveAccount(account, { ...event, ...next }, values));
  await tx.manager.update(AccountEntity, { id }, columns);
}

/** Those of these accounts that exist, by id. */
export async function readAccounts(
  session: Session,
  ids: readonly string[],
): Promise<Map<string | null, { closed: boolean; paused: boolean }>> {
  const rows = await session.query<{ id: string; closed: boolean; paused: boolean }>({
    name: 'read-account-states',
    text: `SELECT id, closed, paused FROM ${ACCOUNTS} AS a WHERE id = ANY($1::text[])`,
    values: [[...new Set(ids)]],
  });
  return new Map(rows.map((row) => [row.id, row]));
}
