import type { Secret } from '#client/rest';
import type { UseQueryResult } from '@tanstack/react-query';
import { LIVE_MS, useRead } from '../session/requests.js';
import { useMay } from '../session/session.js';

/** The signing secret, for a key that may see it. It is read every second around the end of an overlap. */
export function useSecret(account: string): UseQueryResult<Secret> {
  return useRead(['secret', account], (client) => client.getSecret(account), {
    enabled: useMay('configure'),
    refreshMs: (secret) => {
      const endsAt = secret?.previous_expires_at;
      return endsAt && Date.parse(endsAt) - Date.now() < LIVE_MS ? 1000 : LIVE_MS;
    },
  });
}
