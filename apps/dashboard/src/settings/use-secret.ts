import type { Secret, WithEtag } from '#client/rest';
import { useReadOnClick, type ReadOnClick } from '../session/requests.js';
import { isStale } from '../session/stale.js';

export type SecretReader = ReadOnClick<WithEtag<Secret>>;

/** Reading the secret is an event in history, so it is never read just because a page is open. */
export function useSecret(account: string): SecretReader {
  return useReadOnClick((client) => client.getSecret(account));
}

export function explainStaleSecret(error: unknown): never {
  if (!isStale(error)) throw error;
  throw new Error(
    'The secret has changed since you opened this, so nothing was done. Close this to see how it stands now.',
    { cause: error },
  );
}
