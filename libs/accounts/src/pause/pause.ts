import { PreconditionFailedException } from '@nestjs/common';
import { InvalidInputError } from '#platform';

/** The columns that an account and an endpoint share. `paused` stays true for a moment after `pausedUntil`. */
export interface Pausable {
  paused: boolean;
  pausedUntil: Date | null;
  /** When its last pause ended. Null while `paused`. */
  resumedAt: Date | null;
}

export type PauseRequest =
  { type: 'pause'; until: Date | null; onlyIfNone?: boolean } | { type: 'resume' } | { type: 'end if over' };

export interface PauseChange extends Pausable {
  actor: string;
}

export const NOT_PAUSED: Pausable = { paused: false, pausedUntil: null, resumedAt: null };

export function isPaused({ paused, pausedUntil }: Pausable, now: Date): boolean {
  return paused && (pausedUntil === null || pausedUntil > now);
}

export function showPause(row: Pausable, now: Date): { paused: boolean; paused_until: Date | null } {
  return isPaused(row, now) ? { paused: true, paused_until: row.pausedUntil } : { paused: false, paused_until: null };
}

/** The changes that a request causes, an event each. A pause that has run out is first ended by `system`. */
export function decidePause(row: Pausable, request: PauseRequest, actor: string, now: Date): PauseChange[] {
  const inForce = isPaused(row, now);
  const ranOut = row.paused && !inForce ? [{ ...NOT_PAUSED, resumedAt: row.pausedUntil, actor: 'system' }] : [];
  switch (request.type) {
    case 'end if over':
      return ranOut;
    case 'resume':
      return inForce ? [{ ...NOT_PAUSED, resumedAt: now, actor }] : ranOut;
    case 'pause': {
      const { until, onlyIfNone } = request;
      if (onlyIfNone && inForce)
        throw new PreconditionFailedException('A pause is in force already, and stays as it is.');
      if (until !== null && until <= now) {
        throw new InvalidInputError([{ field: 'until', message: `must be later than now, ${now.toISOString()}` }]);
      }
      const unchanged = inForce && row.pausedUntil?.getTime() === until?.getTime();
      return unchanged ? [] : [...ranOut, { paused: true, pausedUntil: until, resumedAt: null, actor }];
    }
  }
}
