import type { Session, Statement } from '#platform';
import type { HealthById } from '../projection/fold-health.js';
import { isWell } from '../projection/health.js';
import { healthRow, storedHealth, type StoredRow } from '../projection/health-rows.js';

/** Health as it stood at a position. A fold starts there, since earlier attempts may have left for the archive. */
export interface Baseline {
  position: number;
  states: HealthById;
}

export async function baselinePosition(session: Session): Promise<number> {
  const [row] = await session.query<{ position: number }>('SELECT position::float8 FROM health_baseline');
  return row?.position ?? 0;
}

export async function loadBaseline(session: Session): Promise<Baseline> {
  const rows = await session.query<StoredRow & { position: number; stored: boolean }>(
    `SELECT position::float8, one IS NOT NULL AS stored, h.*, one -> 'destination' AS destination
     FROM health_baseline LEFT JOIN LATERAL json_array_elements(destinations) AS one ON true,
       json_populate_record(NULL::destination_health, one) AS h`,
  );
  const states = rows.filter(({ stored }) => stored).map((row) => [row.destination.id, storedHealth(row)] as const);
  return { position: rows[0]?.position ?? 0, states: new Map(states.filter(([, { health }]) => !isWell(health))) };
}

export function saveBaseline({ position, states }: Baseline): Statement {
  const rows = [...states.values()].map((state) => ({ ...healthRow(state), destination: state.destination }));
  return {
    text: 'UPDATE health_baseline SET position = $1, destinations = $2 WHERE position < $1',
    values: [position, JSON.stringify(rows)],
  };
}
