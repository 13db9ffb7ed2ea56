import { ApiError, type Client } from '#client/rest';
import { note, printable } from '../terminal.js';

/** Throws `error` again, unless it only says that the account's first message has not come yet. */
export async function allowForNewAccount(client: Client, account: string, error: unknown): Promise<void> {
  // Another account's key gets a 404 too, and would never get anything else.
  const mayAppear = error instanceof ApiError && error.status === 404 && (await client.getMe()).role === 'admin';
  if (!mayAppear) throw error;
  note(`Account ${printable(account)} does not exist yet. Its first message creates it.`);
}
