import { paginate, type ApiKey, type Role } from '#client/rest';
import { confirm, type ConfirmOptions } from '../confirm.js';
import { connect } from '../connection.js';
import { forEachId } from '../each-id.js';
import { UsageFailure } from '../failure.js';
import { pageSize, printList, type Layout, type ListOptions } from '../listing.js';
import { printResult, type AccountOptions, type SharedOptions } from '../options.js';
import { shortTime } from '../table.js';
import { counted, note, printable } from '../terminal.js';

interface CreateOptions extends AccountOptions {
  role: Role;
  name?: string;
  expires?: string;
}

const LAYOUT: Layout<ApiKey> = {
  headings: ['ID', 'KIND', 'ROLE', 'ACCOUNT', 'EXPIRES', 'LAST USED', 'NAME'],
  row: (key) => [
    key.id,
    key.kind,
    key.access === 'read' ? `${key.role} (read)` : key.role,
    key.account_id,
    shortTime(key.expires_at),
    shortTime(key.last_used_at),
    key.name,
  ],
  none: 'No key matches. ADMIN_API_KEY is never listed.',
};

export async function listKeys(options: AccountOptions & ListOptions & { kind?: ApiKey['kind'] }): Promise<void> {
  const client = connect(options);
  const query = { account_id: options.account, kind: options.kind, limit: pageSize(options) };
  const keys = paginate((cursor) => client.listApiKeys({ ...query, cursor }));
  await printList(keys, LAYOUT, options);
}

/** Standard output gets the key alone, so that a script can capture it. */
export async function createKey(options: CreateOptions): Promise<void> {
  const { role, account, name, expires } = options;
  const created = await connect(options).createApiKey({ role, account_id: account, name, expires_at: expires });
  const expiry = created.expires_at ? `, which expires at ${shortTime(created.expires_at)}` : '';
  if (!options.json) note(`Created ${created.id}${expiry}. The key is shown only this once:`);
  await printResult(options, created, created.key);
}

/** What is not an id may be the key itself, which must reach neither a URL nor a log. */
function requireKeyIds(ids: string[]): void {
  if (ids.every((id) => /^key_[0-9a-f]{32}$/.test(id))) return;
  throw new UsageFailure('Name each key by its id, key_ and 32 hexadecimal digits, as "keys list" shows it.');
}

export async function eraseName(id: string, options: SharedOptions & ConfirmOptions): Promise<void> {
  requireKeyIds([id]);
  const client = connect(options);
  const [actor] = await client.listActors([id]);
  if (actor?.kind === 'session' && actor.name !== null) {
    await confirm(options, `History will no longer say what ${printable(actor.name)} did, and their sessions end.`);
  }
  await client.eraseStaffName(id);
  await printResult(options, { id }, 'Erased the name from all sessions of that person.');
}

export async function revokeKeys(ids: string[], options: SharedOptions & ConfirmOptions): Promise<void> {
  requireKeyIds(ids);
  const client = connect(options);
  await confirm(options, `Revoking stops ${ids.join(', ')} for good, along with any dashboard links made by them.`);
  const { length: count } = await forEachId(ids, (id) => client.revokeApiKey(id));
  await printResult(options, { count }, `Revoked ${counted(count, 'key')}.`);
}
