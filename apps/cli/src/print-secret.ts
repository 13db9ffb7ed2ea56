import type { Secret } from '#client/rest';
import { printResult, type SharedOptions } from './options.js';
import { shortTime } from './table.js';
import { note, printable } from './terminal.js';

/** The server's own warning holds the secret, so it is not passed on. */
export const UNUSUAL_SECRET =
  'secret: begins with whsec_ but is not standard base64 with its padding, so Standard Webhooks libraries may refuse it';

/** Standard output has the secret alone, so that a script can take it. */
export function printSecret(
  { secret, previous_secret, previous_expires_at }: Secret,
  options: SharedOptions,
): Promise<void> {
  if (previous_expires_at && !options.json) {
    note(`The previous secret also signs until ${shortTime(previous_expires_at)}. --json has both.`);
  }
  return printResult(options, { secret, previous_secret, previous_expires_at }, printable(secret));
}
