import { describe, expect, it } from 'vitest';
import type { Overview } from '#client/rest';
import { describeOverview } from './describe-overview.js';

const NOW = '2025-01-15T12:00:00.000Z';
const EARLIER = '2025-01-15T10:30:00.000Z';

const IN_TROUBLE: Overview = {
  now: NOW,
  rollbacks: [],
  traffic: {
    since: EARLIER,
    until: '2025-01-15T13:00:00.000Z',
    interval: 'minute',
    total: 1200,
    counts: { pending: 0, retrying: 200, succeeded: 1000, failed: 0, cancelled: 0 },
    success_rate: 1,
    attempts: { succeeded: 1000, failed: 400 },
    first_attempt_success_rate: 0.8,
    series: [],
  },
  backlog: { ready: 150, in_flight: 2, waiting: 40, paused: 8, held: 3, oldest_due_seconds: 600 },
  kafka: {
    lag: 7,
    measured_at: EARLIER,
    topics: [{ topic: 'jobs', lag: 7, partitions_without_leader: 1 }],
    gaps: [
      {
        detected_at: EARLIER,
        topic: 'jobs',
        partition: 2,
        reason: 'records_deleted',
        from_offset: '5',
        to_offset: '9',
      },
    ],
  },
  failing: { destinations: 3, causes: [{ last_error: 'dns', destinations: 3 }], groups: [] },
  rejected: { open: 10_000, capped: true, oldest_at: EARLIER },
  batches: { stuck: 1, capped: false, oldest_at: EARLIER, until: NOW },
  checkpoint: { size: 5000, signed: true, lag_events: 12, lag_seconds: 30 },
  archive: { enabled: true, archived_before: EARLIER, events: 4096, problem: 'Access\x1b[2J denied', damaged: [] },
};

describe('the overview in a terminal', () => {
  it('shows every kind of trouble', () => {
    expect(describeOverview(IN_TROUBLE).split('\n')).toEqual([
      'Deliveries      1,200 since 2025-01-15T10:30:00Z: 200 retrying, 1,000 succeeded',
      'Attempts        1,400: 1,000 succeeded, 400 failed',
      'Backlog         150 due (the oldest for 10 min), 2 in flight, 40 due later (3 held by a fault of ours), 8 paused',
      'Kafka           nothing has read it since 2025-01-15T10:30:00Z; 7 records behind then: 7 in jobs; 1 partition with no leader, not counted',
      'Kafka gap       jobs, partition 2, offsets from 5 to 9: records_deleted, found 2025-01-15T10:30:00Z',
      'Failing         3 destinations: 3 dns',
      'Rejected        10,000+ open, the oldest from 2025-01-15T10:30:00Z: see "rejected list --status open"',
      'Batches         1 stuck, the oldest from 2025-01-15T10:30:00Z: see "batches list --until 1h"',
      'Checkpoint      5,000 events, signed; 12 more to cover, the oldest for 30 s',
      'Archive         on; holds 4,096 events from before 2025-01-15T10:30:00Z',
      'Archive failed  Access\\u001b[2J denied',
    ]);
  });

  it('does not call Kafka unread while its report is fresh', () => {
    const kafka = { lag: 0, measured_at: '2025-01-15T11:58:55.000Z', topics: [], gaps: [] };
    expect(describeOverview({ ...IN_TROUBLE, kafka })).toMatch(/^Kafka +0 records behind$/m);
  });
});
