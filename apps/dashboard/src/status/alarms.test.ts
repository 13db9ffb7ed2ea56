import { describe, expect, it } from 'vitest';
import { findAlarms } from './alarms.js';

const CALM = {
  archive: { problem: null, damaged: [] },
  rollbacks: [],
  now: '2026-03-01T12:00:00Z',
  backlog: { ready: 40, in_flight: 9, waiting: 50_000, paused: 90_000, held: 0, oldest_due_seconds: 900 },
  kafka: { lag: 10_000, measured_at: '2026-03-01T11:59:00Z', topics: [], gaps: [] },
  checkpoint: { size: 10, signed: true, lag_events: 5, lag_seconds: 300 },
};
const GAP = {
  detected_at: '2026-03-01T11:00:00Z',
  topic: 'job.completed',
  partition: 0,
  reason: 'records_deleted',
  from_offset: '5',
  to_offset: '9',
};

const titles = (changes: Partial<Parameters<typeof findAlarms>[0]>): string[] =>
  findAlarms({ ...CALM, ...changes }).map(({ title }) => title);

describe('the alarms of the status page', () => {
  it('are silent up to the limits, however much waits for a retry or a pause, and without Kafka', () => {
    expect(titles({})).toEqual([]);
    expect(titles({ kafka: { lag: null, measured_at: null, topics: [], gaps: [] } })).toEqual([]);
  });

  it.each([
    [/dropped records/, { kafka: { ...CALM.kafka, gaps: [GAP] } }],
    [/Nothing has read Kafka for 10 min/, { kafka: { ...CALM.kafka, measured_at: '2026-03-01T11:50:00Z' } }],
    [/behind Kafka/, { kafka: { ...CALM.kafka, lag: 10_001 } }],
    [
      /2 Kafka partitions have no leader/,
      { kafka: { ...CALM.kafka, topics: [{ topic: 't', lag: 0, partitions_without_leader: 2 }] } },
    ],
    [
      /went back in time/,
      {
        rollbacks: [
          {
            id: 'rbk_1',
            detected_at: '2026-01-01T12:00:00Z',
            publish_again_since: '2026-01-01T11:00:00Z',
            last_position: null,
            offsets: [],
            paused_accounts: [],
          },
        ],
      },
    ],
    [/Archiving is failing/, { archive: { problem: 'the bucket is full', damaged: [] } }],
    [/archive is damaged/, { archive: { problem: null, damaged: ['A segment was altered.'] } }],
    [/1 delivery is held/, { backlog: { ...CALM.backlog, held: 1 } }],
    [/due for 15 min 1 s/, { backlog: { ...CALM.backlog, oldest_due_seconds: 901 } }],
    [/checkpoint is 5 min 1 s behind/, { checkpoint: { ...CALM.checkpoint, lag_seconds: 301 } }],
  ])('say %s, and nothing else', (title, changes) => {
    expect(titles(changes)).toEqual([expect.stringMatching(title)]);
  });
});
