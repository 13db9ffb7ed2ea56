import type { Command } from 'commander';
import { futureTime } from './arguments.js';
import { shortTime } from './table.js';

export interface PauseOptions {
  until?: string;
}

export function withUntil(command: Command): Command {
  return command.option(
    '--until <time>',
    'resume by itself then: 2025-01-15T12:00:00Z, or 2h for two hours from now',
    futureTime,
  );
}

/** "paused" or "paused until …"; null for an account or endpoint that is not. */
export function describePause({
  paused,
  paused_until,
}: {
  paused: boolean;
  paused_until: string | null;
}): string | null {
  if (!paused) return null;
  return paused_until === null ? 'paused' : `paused until ${shortTime(paused_until)}`;
}
