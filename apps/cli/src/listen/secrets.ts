import type { Client } from '#client/rest';
import { describeFailure } from '../failure.js';
import { note } from '../terminal.js';
import { allowForNewAccount } from './new-account.js';

export interface SecretSource {
  current(): string[];
  /** Called when a signature does not match, before the request is refused. Never rejects. */
  refresh(): Promise<void>;
}

/** An account's secrets, read again when they stop matching: it may be created, or rotate them, while we listen. */
export async function accountSecrets(client: Client, account: string): Promise<SecretSource> {
  let secrets: string[] = [];
  let reading: Promise<void> | undefined;

  async function read(): Promise<void> {
    const { secret, previous_secret } = await client.getSecret(account);
    secrets = previous_secret ? [secret, previous_secret] : [secret];
  }

  await read().catch((error: unknown) => allowForNewAccount(client, account, error));

  return {
    current: () => secrets,
    refresh: () =>
      (reading ??= read()
        .catch((error: unknown) => note(`Could not read the secret: ${describeFailure(error)}`))
        .finally(() => (reading = undefined))),
  };
}
