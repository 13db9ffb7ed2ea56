import { ALERTS_ACCOUNT } from '#accounts';
import { fromUuid, type Session } from '#platform';
import { isFinished, type DeliveryStatus } from '../domain/delivery.js';
import { idBounds, isOfKind, type DeliveryFilter } from './match-deliveries.js';

export type CrossAccountFilter = Omit<DeliveryFilter, 'accountId' | 'endpointId'> & { status: DeliveryStatus };

/**
 * The newest ids that match, of all accounts. A delivery with a finished status and an open row is left out: it has
 * an attempt due or in flight already. Failed and cancelled ones are found through `finished_deliveries_unsuccessful`.
 */
export async function matchAcrossAccounts(
  session: Session,
  filter: CrossAccountFilter,
  limit: number,
): Promise<string[]> {
  const table = isFinished(filter) ? 'finished_deliveries' : 'open_deliveries';
  const rows = await session.query<{ id: string }>(
    `SELECT id FROM ${table}
     WHERE id >= $1 AND id < $2 AND status = $3 AND ($4::text IS NULL OR event = $4) AND ${isOfKind('$5')}
       AND account_id <> '${ALERTS_ACCOUNT}'
     ORDER BY id DESC LIMIT $6`,
    [...idBounds(filter), filter.status, filter.event, filter.destination, limit],
  );
  return rows.map((row) => fromUuid('dlv', row.id));
}
