import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { AccountCall } from '#access';
import { requireAccount } from '#accounts';
import {
  DELIVERIES,
  isOfKind,
  idBounds,
  matchDeliveries,
  readDeliveries,
  undeliveredIds,
  type DeliveryPage,
  type DeliveryQuery,
} from '#deliveries';
import { requireEventTypes } from '#event-types';
import {
  checkPaging,
  Cipher,
  Database,
  fromUuid,
  invalidField,
  QueryOf,
  toPage,
  toUuid,
  type Session,
} from '#platform';
import { ALL_DELIVERY_IDS, isOfJob } from '../store/message-rows.js';

/** `IS TRUE` hides these from the planner, so that it stays on the index of the message, job or batch. */
const OTHER_FILTERS = `(
  status = coalesce($3, status) AND event = coalesce($4, event) AND endpoint_id = coalesce($5, endpoint_id)
  AND id >= $6 AND id < $7 AND ${isOfKind('$9')}
) IS TRUE`;

function matchOfMessages(which: string): string {
  return `
    SELECT id FROM ${DELIVERIES} AS d
    WHERE id = ANY (ARRAY(
      SELECT unnest(${ALL_DELIVERY_IDS}) FROM messages m
      WHERE ${which} AND (account_id = $1 AND ($10::text IS NULL OR batch_id = $10)) IS TRUE
    )) AND ${OTHER_FILTERS}
    ORDER BY id DESC LIMIT $8`;
}

const MATCH_MESSAGE = matchOfMessages('id = $2 AND ($11::text IS NULL OR job_id = $11)');
const MATCH_JOB = matchOfMessages(isOfJob('$2::text'));

/** Written as a range of the indexes by batch: with `batch_id =`, the primary key would give the same order. */
const MATCH_BATCH = `
  SELECT id FROM ${DELIVERIES} AS d
  WHERE account_id = $1 AND batch_id >= $2 AND (batch_id, id) < ($2, $7::uuid) AND ${OTHER_FILTERS}
  ORDER BY batch_id DESC, id DESC LIMIT $8`;

const MATCH_UNDELIVERED = `
  SELECT d.id FROM (${undeliveredIds('$5', '$2')} AND delivery_id < $7 ORDER BY 1 DESC OFFSET 0) AS u, LATERAL (
    SELECT id FROM ${DELIVERIES} AS d WHERE id = u.delivery_id AND ${OTHER_FILTERS} OFFSET 0
  ) AS d ORDER BY u.delivery_id DESC LIMIT $8`;

function checkUndelivered({ undelivered, origin, message_id, job_id, batch_id }: DeliveryQuery): void {
  if (origin !== undefined && !undelivered) throw invalidField('origin', 'needs undelivered=true');
  if (undelivered && (message_id ?? job_id ?? batch_id) !== undefined) {
    throw invalidField('undelivered', 'does not go with message_id, job_id or batch_id');
  }
}

/** In this library because a job's deliveries are found through its messages, which saves every delivery an index. */
export class ListDeliveries extends QueryOf<AccountCall & { filter: DeliveryQuery }, DeliveryPage>() {}

@QueryHandler(ListDeliveries)
export class ListDeliveriesHandler implements IQueryHandler<ListDeliveries> {
  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
  ) {}

  execute({ accountId, filter, masking }: ListDeliveries): Promise<DeliveryPage> {
    checkPaging('dlv', filter);
    checkUndelivered(filter);
    const readPage = async (session: Session): Promise<DeliveryPage> => {
      await requireEventTypes(session, 'event', filter.event);
      const { data: ids, next_cursor } = toPage(await matchIds(session, accountId, filter), filter.limit, (id) => id);
      if (ids.length === 0) await requireAccount(session, accountId);
      const shown = await readDeliveries(session, accountId, ids, { cipher: this.cipher, masking });
      // A status can change between the two statements. The cursor stands, so leaving such a row out skips no other.
      const data = shown.map(({ delivery }) => delivery).filter(({ status }) => status === (filter.status ?? status));
      return { data, next_cursor };
    };
    // The dashboard keeps asking for the plain list, which takes longer to plan than to read.
    const isPlain = !filter.undelivered && (filter.message_id ?? filter.job_id ?? filter.batch_id) === undefined;
    return this.database.list(readPage, { prepared: isPlain });
  }
}

async function matchIds(session: Session, accountId: string, filter: DeliveryQuery): Promise<string[]> {
  const { message_id, job_id, batch_id, status, event, endpoint_id: endpointId, limit } = filter;
  const shared = [status, event, endpointId && toUuid(endpointId), ...idBounds(filter), limit + 1, filter.destination];
  const match = async (text: string, values: unknown[]): Promise<string[]> =>
    (await session.query<{ id: string }>(text, values)).map(({ id }) => fromUuid('dlv', id));

  if (filter.undelivered) return match(MATCH_UNDELIVERED, [accountId, filter.origin, ...shared]);
  if (message_id !== undefined)
    return match(MATCH_MESSAGE, [accountId, toUuid(message_id), ...shared, batch_id, job_id]);
  if (job_id !== undefined) return match(MATCH_JOB, [accountId, job_id, ...shared, batch_id]);
  if (batch_id !== undefined) return match(MATCH_BATCH, [accountId, batch_id, ...shared]);
  return matchDeliveries(session, { ...filter, accountId, endpointId }, limit + 1);
}
