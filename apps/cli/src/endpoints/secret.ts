import { connect } from '../connection.js';
import { accountOfEndpoint } from '../find-account.js';
import type { AccountOptions } from '../options.js';
import { printSecret } from '../print-secret.js';

export async function showEndpointSecret(id: string, options: AccountOptions): Promise<void> {
  const client = connect(options);
  const account = await accountOfEndpoint(client, options.account, id);
  await printSecret(await client.getEndpointSecret(account, id), options);
}

export async function rotateEndpointSecret(id: string, options: AccountOptions & { overlap?: number }): Promise<void> {
  const client = connect(options);
  const account = await accountOfEndpoint(client, options.account, id);
  await printSecret(await client.rotateEndpointSecret(account, id, { overlap_seconds: options.overlap }), options);
}
