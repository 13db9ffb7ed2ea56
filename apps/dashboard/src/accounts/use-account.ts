import type { Account, Endpoint } from '#client/rest';
import type { UseQueryResult } from '@tanstack/react-query';
import { useRead } from '../session/requests.js';

export const MAX_ENDPOINTS = 50;

export function useAccount(account: string, refreshMs?: number): UseQueryResult<Account> {
  return useRead(['account', account], (client) => client.getAccount(account), { refreshMs });
}

/** All of an account's endpoints, oldest first, so that a new one does not move the others. */
export function useEndpoints(account: string, refreshMs?: number): UseQueryResult<Endpoint[]> {
  return useRead(
    ['endpoints', account],
    async (client) => (await client.listEndpoints(account, { limit: MAX_ENDPOINTS })).data.toReversed(),
    { refreshMs },
  );
}
