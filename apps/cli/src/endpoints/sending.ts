import { connect } from '../connection.js';
import { filteredNote, pausedNote, queued } from '../deliveries/queued.js';
import { accountOfEndpoint } from '../find-account.js';
import { printResult, type AccountOptions, type DryRunOptions } from '../options.js';
import { describePause, type PauseOptions } from '../pause.js';
import { shortTime } from '../table.js';
import { note, printable } from '../terminal.js';

export async function testEndpoint(id: string, options: AccountOptions & { event?: string }): Promise<void> {
  const client = connect(options);
  const account = await accountOfEndpoint(client, options.account, id);
  const test = await client.testEndpoint(account, id, { event: options.event });
  await printResult(options, test, `Queued a test. "deliveries show ${test.delivery_id}" says how it went.`);
}

export async function pauseEndpoint(id: string, options: AccountOptions & PauseOptions): Promise<void> {
  const client = connect(options);
  const account = await accountOfEndpoint(client, options.account, id);
  const endpoint = await client.pauseEndpoint(account, id, { until: options.until });
  await printResult(options, endpoint, `${endpoint.id} is ${describePause(endpoint) ?? 'not paused'}.`);
}

export async function resumeEndpoint(id: string, options: AccountOptions): Promise<void> {
  const client = connect(options);
  const account = await accountOfEndpoint(client, options.account, id);
  const endpoint = await client.resumeEndpoint(account, id);
  await printResult(options, endpoint, `Resumed ${endpoint.id}.`);
  const accountPause = describePause(await client.getAccount(account));
  if (accountPause) note(printable(`Nothing is sent yet: its account, ${account}, is ${accountPause}.`));
}

export async function replayEndpoint(
  id: string,
  options: AccountOptions & DryRunOptions & { since: string; until?: string },
): Promise<void> {
  const { since, until, dryRun } = options;
  const client = connect(options);
  const account = await accountOfEndpoint(client, options.account, id);
  const result = await client.replayEndpoint(account, id, { since, until, dry_run: dryRun });
  await printResult(
    options,
    result,
    `${queued(result, options, 'message')}.${pausedNote(result)}${filteredNote(result)}`,
  );
}

export async function recoverEndpoint(
  id: string,
  options: AccountOptions & DryRunOptions & { since?: string },
): Promise<void> {
  const client = connect(options);
  const account = await accountOfEndpoint(client, options.account, id);
  const result = await client.recoverEndpoint(account, id, { since: options.since, dry_run: options.dryRun });
  const text =
    result.since === null
      ? 'Nothing is owed to this endpoint. With --since, it also gets what it was never sent.'
      : `${queued(result, options, 'message')}, from ${shortTime(result.since)} on.${pausedNote(result)}${filteredNote(result)}`;
  await printResult(options, result, text);
}
