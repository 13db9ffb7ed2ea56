import type { Endpoint, Undelivered, UndeliveredList } from '#client/rest';
import type { UseQueryResult } from '@tanstack/react-query';
import { paths } from '../navigation/paths.js';
import { useLive } from '../session/requests.js';
import { formatCount, plural } from '../text/format.js';

/** An endpoint, or with no `endpoint_id` the URLs at this origin that came with a job. */
export interface Destination {
  endpoint_id: string | null;
  origin: string;
}

/** The value of the address's `status` filter for what waits for a retry or is still owed. */
export const UNDELIVERED = 'undelivered';

/** What an account is still owed, however old. The service decides that; no page does. */
export function useUndelivered(account: string): UseQueryResult<UndeliveredList> {
  return useLive(['undelivered', account], (client) => client.listUndelivered(account));
}

export function isSameDestination(one: Destination, other: Destination): boolean {
  return one.endpoint_id === other.endpoint_id && (one.endpoint_id !== null || one.origin === other.origin);
}

export function urlOf({ endpoint_id, origin }: Destination, endpoints: Endpoint[] | undefined): string {
  return endpoints?.find(({ id }) => id === endpoint_id)?.url ?? origin;
}

/** Names exactly this destination in a request. */
export function scopeOf({ endpoint_id, origin }: Destination): { endpoint_id?: string; origin?: string } {
  return endpoint_id === null ? { origin } : { endpoint_id };
}

export function undeliveredList(account: string, destination?: Destination): string {
  const { endpoint_id, origin } = destination ? scopeOf(destination) : {};
  return paths.deliveries(account, { status: UNDELIVERED, endpoint: endpoint_id, origin });
}

export function countUndelivered(rows: Undelivered[]): number {
  return rows.reduce((total, { failed, waiting }) => total + failed + waiting, 0);
}

export function webhooks(count: number): string {
  return plural(count, 'webhook');
}

/** Such as `4 failed and 3 waiting for a retry`. */
export function describeCounts(rows: Undelivered[]): string {
  const part = (count: (row: Undelivered) => number, words: string): string[] => {
    const total = rows.reduce((sum, row) => sum + count(row), 0);
    return total === 0 ? [] : [`${formatCount(total)} ${words}`];
  };
  return new Intl.ListFormat('en-GB').format([
    ...part(({ failed, missed }) => failed - missed, 'failed'),
    ...part(({ missed }) => missed, 'missed while the endpoint was disabled'),
    ...part(({ waiting }) => waiting, 'waiting for a retry'),
  ]);
}
