import { ACCOUNTS, ENDPOINTS } from '#accounts';
import type { RowOf } from '#platform';
import type { ReadyLane } from './find-lanes.js';

/** How a statement is told which versions of an account and endpoint this process has cached for a lane. */
export const ROUTE_COLUMNS = {
  lane: 'uuid',
  account_id: 'text',
  account_version: 'int',
  endpoint_version: 'int',
} as const;

export function routeRow(route: ReadyLane): RowOf<typeof ROUTE_COLUMNS> {
  const { lane, accountId, accountVersion, endpointVersion } = route;
  return { lane, account_id: accountId, account_version: accountVersion, endpoint_version: endpointVersion };
}

/** Of a row `r` with those columns: the cached secrets and URL are the ones in force. */
export const ROUTE_IS_CURRENT = `
  (SELECT version FROM ${ACCOUNTS} AS a WHERE id = r.account_id) = r.account_version
  AND (SELECT version FROM ${ENDPOINTS} AS e WHERE id = r.lane) IS NOT DISTINCT FROM r.endpoint_version`;
