import { paginate, type ApiKey, type Role } from '#client/rest';
import { confirm, type ConfirmOptions } from '../confirm.js';
import { connect } from '../connection.js';
import { forEachId } from '../each-id.js';
import { UsageFailure } from '../failure.js';
import { pageSize, printList, type Layout, type ListOptions } from '../listing.js';
import { printResult, type AccountOptions, type SharedOptions } from '../options.js';
import { shortTime } from '../table.js';
import { counted, note } from '../terminal.js';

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
    key.role,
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

export async function revokeKeys(ids: string[], options: SharedOptions & ConfirmOptions): Promise<void> {
  // What is not an id may be the key itself, which must reach neither a URL nor a log.
  if (!ids.every((id) => /^key_[0-9a-f]{32}$/.test(id))) {
    throw new UsageFailure('Name each key by its id, key_ and 32 hexadecimal digits, as "keys list" shows it.');
  }
  const client = connect(options);
  await confirm(options, `Revoking stops ${ids.join(', ')} for good, along with any dashboard links made by them.`);
  const { length: count } = await forEachId(ids, (id) => client.revokeApiKey(id));
  await printResult(options, { count }, `Revoked ${counted(count, 'key')}.`);
}
