import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadSettings } from '#platform';
import { decide, stamp, type DeliveryCommand } from './decide.js';
import { isFinished, nextDue, type Delivery } from './delivery.js';
import type { AttemptStarted, DeliveryEvent, DeliverySource } from './events.js';
import { evolve } from './evolve.js';

const START = Date.parse('2025-01-15T10:30:00Z');
const { retryScheduleMs } = loadSettings({ DATABASE_URL: 'postgres://unused' }, { databaseOnly: true });

/** A delivery and its clock, driven the way the scheduler drives them. */
class Story {
  now = new Date(START);
  events: DeliveryEvent[];
  state: Delivery;
  inFlight: AttemptStarted | null = null;

  constructor(source?: DeliverySource) {
    const digests = { url_sha256: 'aa', body_sha256: 'bb' };
    const data = { message_id: 'msg_1', event: 'job.completed', origin: 'https://a.test', ...digests, source };
    const envelope = { stream: 'dlv_1', version: 1, accountId: 'acct', occurredAt: this.now, actor: 'kafka' };
    this.events = [{ ...envelope, type: 'DeliveryRequested', data }];
    this.state = evolve(null, this.events[0]);
  }

  when(command: DeliveryCommand) {
    const events = stamp(this.state, decide(this.state, command, this.now), this.now, 'system');
    this.events.push(...events);
    this.state = events.reduce(evolve, this.state);
    return events.map((event) => event.type);
  }

  claim() {
    const due = nextDue(this.state)!;
    if (due.at > this.now) this.now = due.at;
    const where = { origin: 'https://a.test', url_sha256: 'aa' };
    const number = this.state.attemptCount + 1;
    this.inFlight = { number, trigger: due.trigger, ...where, started_at: this.now.toISOString() };
    return this;
  }

  answer(statusCode: number, { durationMs = 0, retryAfterMs = null as number | null } = {}) {
    const attempt = this.land();
    this.now = new Date(this.now.getTime() + durationMs);
    const error = statusCode === 200 ? null : 'http_status';
    const outcome = { durationMs, statusCode, error, errorMessage: error, retryAfterMs } as const;
    return this.when({ type: 'RecordAttempt', attempt, outcome, scheduleMs: retryScheduleMs });
  }

  loseKeptConnection() {
    const outcome = {
      durationMs: 0,
      statusCode: null,
      error: 'connection_reset',
      errorMessage: 'closed',
      retryAfterMs: null,
    } as const;
    return this.when({
      type: 'RecordAttempt',
      attempt: this.land(),
      outcome: { ...outcome, staleConnection: true },
      scheduleMs: retryScheduleMs,
    });
  }

  abandon() {
    return this.when({ type: 'AbandonAttempt', attempt: this.land() });
  }

  retry() {
    return this.when({ type: 'RequestRetry', attemptInFlight: this.inFlight });
  }

  cancel() {
    return this.when({ type: 'Cancel', reason: 'requested' });
  }

  get secondsToNext() {
    return this.state.nextAttemptAt && (this.state.nextAttemptAt.getTime() - this.now.getTime()) / 1000;
  }

  private land() {
    const attempt = this.inFlight!;
    this.inFlight = null;
    return attempt;
  }
}

describe('the retry schedule', () => {
  it('waits 1 min, 5 min, 30 min, 2 h and 24 h after each attempt ended, and fails at the sixth', () => {
    const story = new Story();
    for (const seconds of [60, 300, 1800, 7200, 86_400]) {
      expect(story.claim().answer(500, { durationMs: 30_000 })).toEqual(['AttemptFailed']);
      expect(story.state.status).toBe('retrying');
      expect(story.secondsToNext).toBe(seconds);
    }
    expect(story.claim().answer(500)).toEqual(['AttemptFailed', 'DeliveryFailed']);
    expect(story.state).toMatchObject({ status: 'failed', attemptCount: 6, nextAttemptAt: null });
  });

  it.each([
    [1, 60],
    [600, 600],
    [7200, 3600],
  ])('turns a Retry-After of %i s into a first delay of %i s', (asked, delay) => {
    const story = new Story();
    story.claim().answer(429, { retryAfterMs: asked * 1000 });
    expect(story.secondsToNext).toBe(delay);
  });

  it('never lets the cap on Retry-After shorten a longer delay', () => {
    const story = new Story();
    for (let i = 0; i < 4; i++) story.claim().answer(503, { retryAfterMs: 9e9 });
    expect(story.secondsToNext).toBe(7200);
  });

  it('gives a test send no automatic retry', () => {
    expect(new Story('test').claim().answer(500)).toEqual(['AttemptFailed', 'DeliveryFailed']);
  });
});

describe('a manual retry', () => {
  it('neither uses up nor moves the schedule', () => {
    const story = new Story();
    story.claim().answer(500);
    const scheduled = story.state.nextAttemptAt;
    story.retry();
    expect(story.claim().inFlight?.trigger).toBe('manual');
    story.answer(500, { durationMs: 5000 });
    expect(story.state.nextAttemptAt).toEqual(scheduled);
    story.claim().answer(500);
    expect(story.secondsToNext).toBe(300);
  });

  it('is sent once when asked twice, and again when asked while it is in flight', () => {
    const story = new Story();
    story.claim().answer(200);
    expect([story.retry(), story.retry()]).toEqual([['RetryRequested'], []]);
    story.claim();
    expect([story.retry(), story.retry()]).toEqual([['RetryRequested'], []]);
    story.answer(500);
    story.claim().answer(500);
    expect(story.state).toMatchObject({ status: 'succeeded', attemptCount: 3 });
    expect(nextDue(story.state)).toBeNull();
  });

  it('survives the end of a manual attempt that was in flight across a cancel', () => {
    const story = new Story();
    story.retry();
    story.claim().cancel();
    story.retry();
    story.answer(500);
    expect(nextDue(story.state)?.trigger).toBe('manual');
  });
});

describe('cancel', () => {
  it.each([
    [500, 'cancelled'],
    [200, 'succeeded'],
  ])('with an attempt in flight that answers %i leaves it %s', (statusCode, status) => {
    const story = new Story();
    story.claim().cancel();
    story.answer(statusCode);
    expect(story.state).toMatchObject({ status, attemptCount: 1, nextAttemptAt: null });
  });
});

describe('an abandoned attempt', () => {
  it('is due again at once and uses up no retry, until ten in a row fail the delivery', () => {
    const story = new Story();
    for (let i = 0; i < 9; i++) story.claim().abandon();
    expect(story.secondsToNext).toBe(0);
    story.claim().answer(500);
    expect(story.secondsToNext).toBe(60);
    for (let i = 0; i < 9; i++) expect(story.claim().abandon()).toEqual(['AttemptAbandoned']);
    expect(story.claim().abandon()).toEqual(['AttemptAbandoned', 'DeliveryFailed']);
    expect(story.state.status).toBe('failed');
  });

  it('does not count toward the ten when a fault on our side cut it off', () => {
    const story = new Story();
    for (let i = 0; i < 20; i++)
      story.when({ type: 'AbandonAttempt', attempt: story.claim().inFlight!, interrupted: true });
    expect(story.claim().abandon()).toEqual(['AttemptAbandoned']);
  });
});

it('keeps its promises through any order of attempts, retries, cancels and clock jumps', () => {
  const step = fc.constantFrom('succeed', 'fail', 'fail', 'abandon', 'claim', 'claim', 'retry', 'cancel', 'rewind');
  const run = (steps: string[]) => {
    const story = new Story();
    for (const name of steps) {
      const before = story.state;
      if (name === 'retry') story.retry();
      else if (name === 'cancel') story.cancel();
      else if (name === 'rewind') story.now = new Date(story.now.getTime() - 1000);
      else if (!story.inFlight) void (nextDue(before) && story.claim());
      else if (name === 'abandon') story.abandon();
      else if (name !== 'claim') story.answer(name === 'succeed' ? 200 : 500);
      const after = story.state;
      expect(after.nextAttemptAt === null).toBe(isFinished(after));
      expect(after.updatedAt >= before.updatedAt).toBe(true);
      if (isFinished(before)) expect([before.status, 'succeeded']).toContain(after.status);
    }
    const succeeded = story.events.some((event) => event.type === 'AttemptSucceeded');
    expect(story.state.status === 'succeeded').toBe(succeeded);
    expect(story.state.automaticFailures).toBeLessThanOrEqual(6);
    expect(story.events.map((event) => event.version)).toEqual(story.events.map((_, i) => i + 1));
    const stored = story.events.map((event) => ({ ...event, data: JSON.parse(JSON.stringify(event.data)) }));
    expect(stored.reduce(evolve, null)).toEqual(story.state);
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 80, size: 'max' }), run), { seed: 7, numRuns: 200 });
});

describe('an attempt on a kept connection that had closed', () => {
  it('is free, and due again at once; the one after it is not', () => {
    const story = new Story();
    story.claim().loseKeptConnection();
    expect(story.state).toMatchObject({ nextAttemptAt: story.now, automaticFailures: 0, lastWasFree: true });
    story.claim().loseKeptConnection();
    expect(story.state).toMatchObject({
      nextAttemptAt: new Date(START + 60_000),
      automaticFailures: 1,
      lastWasFree: false,
    });
  });

  it('does not end a test send, or use up a manual retry', () => {
    const story = new Story('test');
    expect(story.claim().loseKeptConnection()).toEqual(['AttemptFailed']);
    expect(story.claim().answer(500)).toEqual(['AttemptFailed', 'DeliveryFailed']);
    story.retry();
    story.claim().loseKeptConnection();
    expect([story.state.status, nextDue(story.state)?.trigger]).toEqual(['failed', 'manual']);
  });
});
