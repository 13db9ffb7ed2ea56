import type { AttemptError } from '#deliveries/pure';

const DAY_MS = 86_400_000;
/** Per-request URLs are never deleted, and may never be used again. Their failures are forgotten after this long. */
const FORGET_ORIGIN_MS = DAY_MS;
/** What has expired is kept this much longer, because events are not quite in the order of their times. */
export const EXPIRED_KEPT_MS = 3_600_000;

export interface Failure {
  error: AttemptError;
  message: string;
  statusCode: number | null;
}

/** What is remembered of a destination. One that is `WELL` has no row. */
export interface Health {
  /** The failures since its last success or fresh start. */
  streak: { since: Date; lastAt: Date; exhausted: boolean; last: Failure } | null;
  /** The last alert said that it is failing or disabled. A fresh start keeps this, so that its recovery is told. */
  alerted: boolean;
  disabled: boolean;
  /** For per-request URLs: from then on it counts as `WELL`. */
  expiresAt: Date | null;
}

export const WELL: Health = {
  streak: null,
  alerted: false,
  disabled: false,
  expiresAt: null,
};

/** Something that bears on a destination's health. */
export type Signal = { at: Date } & (
  | { kind: 'succeeded' | 'new URL' | 'enabled' | 'deleted' }
  /** `exhausted`: the delivery ran out of retries. */
  | { kind: 'failed' | 'exhausted'; failure: Failure }
  /** An attempt to a per-request URL failed. That causes no `endpoint.*` alert. */
  | { kind: 'origin failed'; failure: Failure; retryAt: Date | null; exhausted?: boolean }
  | { kind: 'disabled'; byService: boolean }
);

export interface Step {
  health: Health;
  alert?: 'endpoint.failing' | 'endpoint.recovered';
}

function later(time: Date, other: Date | null): Date {
  return other && other > time ? other : time;
}

function lengthened({ streak }: Health, at: Date, last: Failure, exhausted: boolean): Health['streak'] {
  return { since: streak?.since ?? at, lastAt: at, exhausted: exhausted || (streak?.exhausted ?? false), last };
}

export function hasExpired({ expiresAt }: Health, at: Date): boolean {
  return expiresAt !== null && expiresAt <= at;
}

export function isWell({ streak, alerted }: Health): boolean {
  return !streak && !alerted;
}

/** Whether a success would change it. Successes are read only for such destinations. */
export function awaitsSuccess({ streak, alerted, disabled }: Health): boolean {
  return !disabled && (streak !== null || alerted);
}

/** The one fold: the follower, `rebuild` and `audit verify` all use it. */
export function nextHealth(before: Health, signal: Signal): Step {
  const { at } = signal;
  const health = hasExpired(before, at) ? WELL : before;
  switch (signal.kind) {
    case 'succeeded':
      return { health: WELL, alert: health.alerted ? 'endpoint.recovered' : undefined };
    case 'failed':
    case 'exhausted': {
      const exhausted = signal.kind === 'exhausted';
      return {
        health: {
          ...health,
          streak: lengthened(health, at, signal.failure, exhausted),
          alerted: health.alerted || exhausted,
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
      return { health: { ...health, streak: null, alerted, disabled: true } };
    }
    case 'deleted':
      return { health: WELL };
  }
}
