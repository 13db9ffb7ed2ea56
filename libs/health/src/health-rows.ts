import { arrayOf, bulk, fromUuid, replacing, type Session, type Transaction } from '#platform';
import type { Health } from './health.js';

const COLUMNS = {
  endpoint_id: 'uuid',
  failing_since: 'timestamptz',
  last_failure_at: 'timestamptz',
  exhausted: 'bool',
  alerted: 'bool',
} as const;

interface HealthRow {
  endpoint_id: string;
  failing_since: Date | null;
  last_failure_at: Date | null;
  exhausted: boolean;
  alerted: boolean;
}

const upsertHealth = bulk(
  'upsert-endpoint-health',
  COLUMNS,
  ({ rows, names }) => `
    INSERT INTO endpoint_health (${names}) SELECT * FROM ${rows}
    ON CONFLICT (endpoint_id) DO UPDATE SET ${replacing(Object.keys(COLUMNS).slice(1))}`,
);

export async function loadHealth(session: Session, endpointIds: readonly string[]): Promise<Map<string, Health>> {
  const rows = await session.query<HealthRow>('SELECT * FROM endpoint_health WHERE endpoint_id = ANY($1::uuid[])', [
    arrayOf('uuid', endpointIds),
  ]);
  return new Map(
    rows.map(({ endpoint_id, failing_since: since, last_failure_at: lastAt, exhausted, alerted }) => [
      fromUuid('ep', endpoint_id),
      { streak: since && lastAt && { since, lastAt, exhausted }, alerted },
    ]),
  );
}

export function saveHealth(tx: Transaction, endpoints: ReadonlyMap<string, Health>): void {
  const well: string[] = [];
  const troubled: HealthRow[] = [];
  for (const [endpoint_id, { streak, alerted }] of endpoints) {
    const { since = null, lastAt = null, exhausted = false } = streak ?? {};
    if (!streak && !alerted) well.push(endpoint_id);
    else troubled.push({ endpoint_id, failing_since: since, last_failure_at: lastAt, exhausted, alerted });
  }
  tx.send(upsertHealth(troubled));
  tx.send({ text: 'DELETE FROM endpoint_health WHERE endpoint_id = ANY($1::uuid[])', values: [arrayOf('uuid', well)] });
}
