import type { Client, Undelivered, UndeliveredScope } from '#client/rest';
import { confirm, type ConfirmOptions } from '../confirm.js';
import { connect } from '../connection.js';
import { accountOfEndpoint, requireAccount } from '../find-account.js';
import { printResult, type AccountOptions, type DryRunOptions } from '../options.js';
import { shortTime, table, type Cell } from '../table.js';
import { counted } from '../terminal.js';
import { filteredNote, pausedNote, queued } from './queued.js';

interface ScopeOptions extends AccountOptions, DryRunOptions {
  endpoint?: string;
  origin?: string;
  since?: string;
}

function scopeOf({ endpoint, origin, since, dryRun }: ScopeOptions): UndeliveredScope {
  return { endpoint_id: endpoint, origin, since, dry_run: dryRun };
}

function accountOf(client: Client, { account, endpoint }: ScopeOptions): Promise<string> {
  return endpoint ? accountOfEndpoint(client, account, endpoint) : requireAccount(client, account);
}

function rowOf(one: Undelivered): Cell[] {
  const state = one.disabled ? 'disabled' : one.paused ? 'paused' : null;
  const cause = one.last_status_code ?? one.last_error;
  return [one.endpoint_id, one.origin, one.waiting, one.failed, shortTime(one.oldest_at), cause, state];
}

export async function listUndelivered(options: AccountOptions): Promise<void> {
  const client = connect(options);
  const list = await client.listUndelivered(await requireAccount(client, options.account));
  const owed =
    list.data.length === 0
      ? 'Nothing waits for a retry, and nothing is owed.'
      : table(['ENDPOINT', 'ORIGIN', 'WAITING', 'FAILED', 'OLDEST', 'LAST', 'STATE'], list.data.map(rowOf));
  const inFlight = list.in_flight.reduce((sum, { count }) => sum + count, 0);
  const since = shortTime(list.in_flight[0]?.oldest_started_at);
  await printResult(
    options,
    list,
    since ? `${owed}\n${counted(inFlight, 'request')} in flight, since ${since}.` : owed,
  );
}

export async function recover(options: ScopeOptions): Promise<void> {
  const client = connect(options);
  const result = await client.recover(await accountOf(client, options), scopeOf(options));
  const disabled = result.disabled === 0 ? '' : ` Enable the disabled endpoints to recover ${result.disabled} more.`;
  await printResult(
    options,
    result,
    `${queued(result, options, 'message')}.${pausedNote(result)}${filteredNote(result)}${disabled}`,
  );
}

export async function dismiss(options: ScopeOptions & ConfirmOptions): Promise<void> {
  const client = connect(options);
  const account = await accountOf(client, options);
  let result = await client.dismissUndelivered(account, { ...scopeOf(options), dry_run: true });
  if (!options.dryRun) {
    if (result.count > 0)
      await confirm(options, `${counted(result.count, 'message')} can then be sent only one by one.`);
    result = await client.dismissUndelivered(account, { ...scopeOf(options), as_of: result.as_of });
  }
  await printResult(
    options,
    result,
    `${options.dryRun ? 'Would dismiss' : 'Dismissed'} ${counted(result.count, 'message')}.`,
  );
}
