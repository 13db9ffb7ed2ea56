import type { Server } from './server.js';
import { waitFor } from './wait-for.js';

/** Waits until endpoint health has taken in every event so far. Only a process that dispatches follows them. */
export async function healthCaughtUp(server: Pick<Server, 'query'>): Promise<void> {
  const [{ position }] = await server.query('SELECT position FROM event_counter');
  const reached = `SELECT FROM cursors WHERE name = 'health' AND position >= $1`;
  await waitFor(async () => (await server.query(reached, [position])).length > 0, {
    what: `health to reach event ${position}`,
  });
}
