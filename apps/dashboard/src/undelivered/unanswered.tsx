import type { Endpoint, RequestsInFlight, UndeliveredList } from '#client/rest';
import type { ReactNode } from 'react';
import { onServerClock } from '../session/server-clock.js';
import { plural, shortUrl } from '../text/format.js';
import { Age } from '../ui/time.js';
import { Notice } from '../ui/tone.js';
import { urlOf } from './use-undelivered.js';

/** A healthy receiver answers well within this. */
const UNANSWERED_FROM_MS = 3000;
const MOST_NAMED = 3;

/** The destinations that kept a request waiting when the list was read. No figure shows that until the request ends. */
export function findUnanswered({ in_flight }: UndeliveredList, readAt: number): RequestsInFlight[] {
  const now = onServerClock(readAt);
  return in_flight.filter(({ oldest_started_at }) => now - Date.parse(oldest_started_at) >= UNANSWERED_FROM_MS);
}

export function UnansweredNotice({ rows, endpoints }: { rows: RequestsInFlight[]; endpoints: Endpoint[] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <Notice tone="warn" icon="clock" title={`Waiting for an answer from ${plural(rows.length, 'destination')}`}>
      {rows.slice(0, MOST_NAMED).map((row) => (
        <p key={row.endpoint_id ?? row.origin}>
          {shortUrl(urlOf(row, endpoints))}: {plural(row.count, 'request')} in flight, the oldest for{' '}
          <Age since={row.oldest_started_at} />.
        </p>
      ))}
      <p className="small">The figures below count a request once it has ended.</p>
    </Notice>
  );
}
