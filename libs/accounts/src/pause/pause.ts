import { PreconditionFailedException } from '@nestjs/common';
import { invalidField } from '#platform';
import type { PauseTerms } from '../events.js';
import type { Happened } from '../evolve.js';

/** The columns that an account and an endpoint share. `paused` stays true for a moment after `paused_until`. */
export interface Pausable {
  paused: boolean;
  paused_until: Date | null;
  /** When its last pause ended. Null while `paused`. */
  resumed_at: Date | null;
}

export type PauseRequest =
  { type: 'pause'; until: Date | null; onlyIfNone?: boolean } | { type: 'resume' } | { type: 'end if over' };

export interface PauseChange {
  /** Null ends the pause. */
  terms: PauseTerms | null;
  actor: string;
}

export const NOT_PAUSED: Pausable = { paused: false, paused_until: null, resumed_at: null };

export function afterPause({ until }: PauseTerms): Pausable {
  return { paused: true, paused_until: until ? new Date(until) : null, resumed_at: null };
}

/** A pause that `system` ends was over at its `until`. */
export function afterResume({ actor, occurredAt }: Happened, { paused_until }: Pausable): Pausable {
  return { ...NOT_PAUSED, resumed_at: (actor === 'system' ? paused_until : null) ?? occurredAt };
}

export function isPaused({ paused, paused_until }: Pausable, now: Date): boolean {
  return paused && (paused_until === null || paused_until > now);
}

export function showPause(row: Pausable, now: Date): { paused: boolean; paused_until: Date | null } {
  return isPaused(row, now) ? { paused: true, paused_until: row.paused_until } : { paused: false, paused_until: null };
}

/** The changes that a request causes, an event each. A pause that has run out is first ended by `system`. */
export function decidePause(row: Pausable, request: PauseRequest, actor: string, now: Date): PauseChange[] {
  const inForce = isPaused(row, now);
  const ranOut = row.paused && !inForce ? [{ terms: null, actor: 'system' }] : [];
  switch (request.type) {
    case 'end if over':
      return ranOut;
    case 'resume':
      return inForce ? [{ terms: null, actor }] : ranOut;
    case 'pause': {
      const { until, onlyIfNone } = request;
      if (onlyIfNone && inForce)
        throw new PreconditionFailedException('A pause is in force already, and stays as it is.');
      if (until !== null && until <= now) throw invalidField('until', `must be later than now, ${now.toISOString()}`);
      const unchanged = inForce && row.paused_until?.getTime() === until?.getTime();
      return unchanged ? [] : [...ranOut, { terms: { until: until?.toISOString() ?? null }, actor }];
    }
  }
}
