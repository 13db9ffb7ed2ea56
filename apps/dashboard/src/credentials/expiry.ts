import type { Endpoint } from '#client/rest';
import { serverNow } from '../session/server-clock.js';
import { DAY, plural } from '../text/format.js';

const WARNING_DAYS = 30;

export interface Expiry {
  endpoint: Endpoint;
  /** Such as "client certificate". */
  what: string;
  at: string;
  over: boolean;
  /** Such as "expires in 12 days". */
  when: string;
}

/** The certificates that have expired or will within 30 days, the earliest first. */
export function findExpiries(endpoints: Endpoint[], now = serverNow()): Expiry[] {
  return endpoints
    .flatMap((endpoint) => [
      { endpoint, what: 'client certificate', at: endpoint.tls?.expires_at },
      { endpoint, what: 'authority’s certificate', at: endpoint.tls?.authority?.expires_at },
    ])
    .flatMap(({ endpoint, what, at }) => {
      if (!at) return [];
      const days = (Date.parse(at) - now) / DAY;
      return days > WARNING_DAYS ? [] : { endpoint, what, at, over: days <= 0, when: describeDaysLeft(days) };
    })
    .sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
}

function describeDaysLeft(days: number): string {
  if (days <= 0) return 'has expired';
  return days < 1 ? 'expires within a day' : `expires in ${plural(Math.round(days), 'day')}`;
}
