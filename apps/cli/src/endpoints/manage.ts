import type { SavedEndpoint } from '#client/rest';
import { confirm, type ConfirmOptions } from '../confirm.js';
import { connect } from '../connection.js';
import { UsageFailure } from '../failure.js';
import { accountOfEndpoint, requireAccount } from '../find-account.js';
import { printResult, type AccountOptions } from '../options.js';
import { UNUSUAL_SECRET } from '../print-secret.js';
import { note, print, printable, printableJson } from '../terminal.js';
import { changesCredentials, credentialsOf, type CredentialOptions } from './credentials.js';
import { describeEndpoint, endpointsTable } from './describe.js';
import { changesOf, type FieldOptions } from './fields.js';

type SaveOptions = AccountOptions & FieldOptions & CredentialOptions;

export async function listEndpoints(options: AccountOptions): Promise<void> {
  const client = connect(options);
  const account = await requireAccount(client, options.account);
  // An account has at most 50, which is one page.
  const { data } = await client.listEndpoints(account);
  if (data.length === 0) note(printable(`${account} has no endpoint.`));
  if (data.length > 0 || options.json) await printResult(options, data, endpointsTable(data));
}

export async function showEndpoint(id: string, options: AccountOptions): Promise<void> {
  const client = connect(options);
  const endpoint = await client.getEndpoint(await accountOfEndpoint(client, options.account, id), id);
  await print(options.json ? printableJson(endpoint, 2) : describeEndpoint(endpoint));
}

export async function createEndpoint(url: string, options: SaveOptions): Promise<void> {
  const fields = { ...changesOf(options), ...credentialsOf(options), url };
  const client = connect(options);
  const endpoint = await client.createEndpoint(await requireAccount(client, options.account), fields);
  await printSaved(endpoint, options);
}

export async function updateEndpoint(id: string, options: SaveOptions & { newUrl?: string }): Promise<void> {
  const changes = { ...changesOf(options), url: options.newUrl };
  if (Object.values(changes).every((value) => value === undefined) && !changesCredentials(options)) {
    throw new UsageFailure('Say what to change. The option for the URL is --new-url, since --url names the server.');
  }
  const client = connect(options);
  const account = await accountOfEndpoint(client, options.account, id);
  const saved = changesCredentials(options) ? await client.getEndpoint(account, id) : undefined;
  const credentials = credentialsOf(options, saved);
  await printSaved(
    await client.updateEndpoint(account, id, { ...changes, ...credentials }, { ifMatch: saved?.etag }),
    options,
  );
}

export async function deleteEndpoint(id: string, options: AccountOptions & ConfirmOptions): Promise<void> {
  const client = connect(options);
  const account = await accountOfEndpoint(client, options.account, id);
  const { url } = await client.getEndpoint(account, id);
  const { origin } = new URL(url);
  await confirm(options, `Deleting ${id} (${account}, ${origin}) cancels what is due to it. It cannot be undone.`);
  await client.deleteEndpoint(account, id);
  await printResult(options, { id, deleted: true }, printable(`Deleted ${id}.`));
}

async function printSaved(endpoint: SavedEndpoint, options: AccountOptions): Promise<void> {
  await printResult(options, endpoint, describeEndpoint(endpoint));
  for (const { field, message } of endpoint.warnings ?? []) {
    note(printable(`warning: ${field === 'secret' ? UNUSUAL_SECRET : `${field}: ${message}`}`));
  }
}
