import { byId, difference, ONE_SNAPSHOT } from '#event-store';
import { fromUuid, type Database, type Transaction } from '#platform';
import type { HealthById } from './projection/fold-health.js';
import { HealthFromEvents } from './projection/health-from-events.js';
import { HEALTH_CURSOR, healthRow, saveHealth, type HealthRow } from './projection/health-rows.js';

function nameOf({ id, account_id, origin }: HealthRow): string {
  return account_id === null ? fromUuid('ep', id) : `${account_id} and ${origin}`;
}

/** A sentence for each row that differs, by id. Expired rows count as absent, whether or not they are deleted yet. */
async function findDrift(tx: Transaction, states: HealthById): Promise<Map<string, string>> {
  // The follower deletes a row long after it expires, so this host's clock need not agree with the database's.
  const now = new Date();
  const stored = byId(await tx.query<HealthRow>('SELECT * FROM destination_health'), 'id', []);
  const current = (row: HealthRow | undefined): HealthRow | undefined =>
    row?.expires_at && row.expires_at <= now ? undefined : row;
  const drift = new Map<string, string>();
  for (const id of new Set([...states.keys(), ...stored.keys()])) {
    const state = states.get(id);
    const [expected, found] = [current(state && healthRow(state)), current(stored.get(id))];
    const [row, wrong] = [expected ?? found, difference(expected ?? null, found)];
    if (row && wrong) drift.set(id, `The destination_health row of ${nameOf(row)} ${wrong}.`);
  }
  return drift;
}

/**
 * Compares `destination_health` with the events up to the follower's cursor, and gives a sentence for each difference.
 * History is folded beside the follower, which waits only while a repair folds the last events and writes. The cursor
 * does not move, so no alert is sent twice or lost.
 */
export async function compareHealth(database: Database, { repair }: { repair: boolean }): Promise<string[]> {
  const fold = new HealthFromEvents();
  while (!(await database.transaction((tx) => fold.step(tx))));
  return database.transaction(async (tx) => {
    if (repair) HEALTH_CURSOR.hold(tx);
    else tx.send(ONE_SNAPSHOT);
    while (!(await fold.step(tx)));
    const drift = await findDrift(tx, fold.states);
    if (repair) saveHealth(tx, [...drift.keys()], fold.states);
    return [...drift.values()];
  });
}
