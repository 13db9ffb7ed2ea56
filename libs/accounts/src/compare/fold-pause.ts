import type { Envelope } from '#event-store';
import type { PauseTerms } from '../events.js';
import { timeOfCommand, toldTime } from './settings-table.js';

/** The columns that an account and an endpoint share. */
export interface PauseColumns {
  paused: boolean;
  paused_until: Date | null;
  resumed_at: Date | null;
}

export const NEVER_PAUSED: PauseColumns = { paused: false, paused_until: null, resumed_at: null };

export function afterPause({ until }: PauseTerms): PauseColumns {
  return { paused: true, paused_until: toldTime(until), resumed_at: null };
}

/** A pause that `system` ends was over at its `until`. */
export function afterResume(
  event: Envelope,
  before: PauseColumns & { updated_at: Date },
  stored: PauseColumns,
): PauseColumns {
  const ranOutAt = event.actor === 'system' ? before.paused_until : null;
  return { ...NEVER_PAUSED, resumed_at: ranOutAt ?? timeOfCommand(event, before.updated_at, stored.resumed_at) };
}
