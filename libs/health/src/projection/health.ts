import type { AttemptError } from '#deliveries/pure';

const DAY_MS = 86_400_000;
/** Per-request URLs are never deleted, and may never be used again. Their failures are forgotten after this long. */
const FORGET_ORIGIN_MS = DAY_MS;
/** What has expired is kept this much longer, because events are not quite in the order of their times. */
export const EXPIRED_KEPT_MS = 3_600_000;
/** An outage that begins this soon after one in which messages were lost counts as the same outage. */
const SAME_OUTAGE_MS = 7 * DAY_MS;

export interface Failure {
  error: AttemptError;
  message: string;
  statusCode: number | null;
}

/** What is remembered of a destination. One that is `WELL` has no row. */
export interface Health {
  /** The failures since its last success or fresh start. `last` is null only in a row taken over from storage format 1. */
  streak: { since: Date; lastAt: Date; exhausted: boolean; last: Failure | null } | null;
  /** The last alert said that it is failing or disabled. A fresh start keeps this, so that its recovery is told. */
  alerted: boolean;
  disabled: boolean;
  /**
   * Begins with a failure or with disabling, and only a success ends it. `since` is early enough to take in the
   * deliveries that it held up. `lost`: some message will not arrive unless somebody asks for it.
   */
  outage: { since: Date; lost: boolean } | null;
  /** The last outage that has ended and lost messages. */
  lastLoss: { since: Date; endedAt: Date } | null;
  /** For per-request URLs: from then on it counts as `WELL`. */
  expiresAt: Date | null;
}

export const WELL: Health = {
  streak: null,
  alerted: false,
  disabled: false,
  outage: null,
  lastLoss: null,
  expiresAt: null,
};

/** Something that bears on a destination's health. */
export type Signal = { at: Date } & (
  | { kind: 'succeeded' | 'new URL' | 'enabled' | 'deleted' }
  /** `exhausted`: the delivery ran out of retries. `heldUpSince` is when what failed was asked for. */
  | { kind: 'failed' | 'exhausted'; failure: Failure; heldUpSince: Date }
  /** An attempt to a per-request URL failed. That causes no alert and no outage. */
  | { kind: 'origin failed'; failure: Failure; retryAt: Date | null }
  | { kind: 'disabled'; byService: boolean }
  /** A delivery was cancelled because its endpoint was disabled. */
  | { kind: 'cancelled'; heldUpSince: Date }
);

export interface Step {
  health: Health;
  alert?: 'endpoint.failing' | 'endpoint.recovered';
}

function earlier(time: Date, other: Date | undefined): Date {
  return other && other < time ? other : time;
}

function later(time: Date, other: Date | null): Date {
  return other && other > time ? other : time;
}

function widened({ outage }: Health, since: Date, lost: boolean): Health['outage'] {
  return { since: earlier(since, outage?.since), lost: lost || (outage?.lost ?? false) };
}

function lengthened({ streak }: Health, at: Date, last: Failure, exhausted: boolean): Health['streak'] {
  return { since: streak?.since ?? at, lastAt: at, exhausted: exhausted || (streak?.exhausted ?? false), last };
}

/** The start of an outage that began at `since`, or of the loss that it closely follows. */
function joinedStart({ lastLoss }: Health, since: Date): Date {
  const follows = lastLoss && since.getTime() - lastLoss.endedAt.getTime() < SAME_OUTAGE_MS;
  return follows ? earlier(since, lastLoss.since) : since;
}

export function hasExpired({ expiresAt }: Health, at: Date): boolean {
  return expiresAt !== null && expiresAt <= at;
}

export function isWell({ streak, alerted, outage, lastLoss }: Health): boolean {
  return !streak && !alerted && !outage && !lastLoss;
}

/** Whether a success would change it. Successes are read only for such destinations. */
export function awaitsSuccess({ streak, alerted, outage, disabled }: Health): boolean {
  return !disabled && (streak !== null || alerted || outage !== null);
}

/** The one fold: the follower, `rebuild` and `audit verify` all use it. */
export function nextHealth(before: Health, signal: Signal): Step {
  const { at } = signal;
  const health = hasExpired(before, at) ? WELL : before;
  const { outage } = health;
  switch (signal.kind) {
    case 'succeeded': {
      const lastLoss = outage?.lost ? { since: joinedStart(health, outage.since), endedAt: at } : health.lastLoss;
      return { health: { ...WELL, lastLoss }, alert: health.alerted ? 'endpoint.recovered' : undefined };
    }
    case 'failed':
    case 'exhausted': {
      const exhausted = signal.kind === 'exhausted';
      return {
        health: {
          ...health,
          streak: lengthened(health, at, signal.failure, exhausted),
          alerted: health.alerted || exhausted,
          outage: widened(health, signal.heldUpSince, exhausted),
        },
        alert: exhausted && !health.streak?.exhausted ? 'endpoint.failing' : undefined,
      };
    }
    case 'origin failed': {
      const expiresAt = later(new Date(later(at, signal.retryAt).getTime() + FORGET_ORIGIN_MS), health.expiresAt);
      return { health: { ...health, streak: lengthened(health, at, signal.failure, false), expiresAt } };
    }
    case 'new URL':
      return { health: { ...health, streak: null } };
    case 'enabled':
      return { health: { ...health, streak: null, disabled: false } };
    case 'disabled': {
      const alerted = health.alerted || signal.byService;
      return { health: { ...health, streak: null, alerted, disabled: true, outage: widened(health, at, true) } };
    }
    case 'cancelled':
      return { health: outage ? { ...health, outage: widened(health, signal.heldUpSince, true) } : health };
    case 'deleted':
      return { health: WELL };
  }
}

/** Where to start for everything that was missed, given the time of the oldest message that waits for a retry. */
export function startOfOutage(health: Health, oldestRetrying: Date | null): Date | null {
  const since = oldestRetrying ? earlier(oldestRetrying, health.outage?.since) : health.outage?.since;
  return since ? joinedStart(health, since) : (health.lastLoss?.since ?? null);
}
