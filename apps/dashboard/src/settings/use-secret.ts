import type { Secret, WithEtag } from '#client/rest';
import type { UseQueryResult } from '@tanstack/react-query';
import { LIVE_MS, useRead } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { isStale } from '../session/stale.js';

/** The signing secret, for a key that may see it. It is read every second around the end of an overlap. */
export function useSecret(account: string): UseQueryResult<WithEtag<Secret>> {
  return useRead(['secret', account], (client) => client.getSecret(account), {
    enabled: useMay('configure'),
    refreshMs: (secret) => {
      const endsAt = secret?.previous_expires_at;
      return endsAt && Date.parse(endsAt) - Date.now() < LIVE_MS ? 1000 : LIVE_MS;
    },
  });
}

export function explainStaleSecret(error: unknown): never {
  if (!isStale(error)) throw error;
  throw new Error(
    'The secret has changed since you opened this, so nothing was done. Close this to see how it stands now.',
    { cause: error },
  );
}
