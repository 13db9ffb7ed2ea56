import type { Env } from './cli.js';
import type { Server } from './server.js';

/** Constants of the product that tests would otherwise wait out, or fill. Only the tests' bundle lets them be changed. */
export const DEADLINES = [
  'REQUEST_GRACE_MS',
  'QUERY_DEADLINE_MS',
  'HOLD_MS',
  'ORDINARY_ROOM',
  'LEAST_SURVEY_PAUSE_MS',
] as const;

/** Matches the declaration of one of them: its name, then its value. */
export const DEADLINE_DECLARATION = new RegExp(`const (${DEADLINES.join('|')}) = ([^;]+);`, 'g');

/** Settings for a process. The command as it ships ignores them, so a test must also pass on the real deadlines. */
export function withDeadlines(deadlines: Partial<Record<(typeof DEADLINES)[number], number>>): Env {
  return Object.fromEntries(Object.entries(deadlines).map(([name, ms]) => [`TEST_${name}`, String(ms)]));
}

/** Ends the leases of a process that was killed, which would last 10 s longer than a request may. */
export async function expireLeases(database: Pick<Server, 'query'>): Promise<void> {
  await database.query('UPDATE claims SET expires_at = now()');
}
