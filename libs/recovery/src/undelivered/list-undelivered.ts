import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { AccountCall } from '#access';
import { accountNotFound, readAccounts } from '#accounts';
import { loadDeliveries, sumInFlight, sumUndelivered, type AttemptFailed } from '#deliveries';
import { Database, QueryOf, type Session } from '#platform';
import { readEndpoints } from '../journeys.js';
import { debtsOf, type Debt } from './scope.js';
import { MOST_LISTED, type UndeliveredList } from './undelivered.dto.js';

export class ListUndelivered extends QueryOf<AccountCall, UndeliveredList>() {}

/** By delivery id. */
async function readLastFailures(session: Session, debts: readonly Debt[]): Promise<Map<string | null, AttemptFailed>> {
  const ids = debts.flatMap(({ newestDeliveryId }) => newestDeliveryId ?? []);
  const events = (await loadDeliveries(session, ids)).flatMap((history) => history.events);
  return new Map(events.flatMap(({ stream, type, data }) => (type === 'AttemptFailed' ? [[stream, data]] : [])));
}

async function readUndelivered(session: Session, accountId: string): Promise<UndeliveredList> {
  const [accounts, sums, inFlight] = await Promise.all([
    readAccounts(session, [accountId]),
    sumUndelivered(session, accountId),
    sumInFlight(session, accountId),
  ]);
  const account = accounts.get(accountId);
  if (!account) throw accountNotFound(accountId);
  const endpoints = await readEndpoints(session, [...sums, ...inFlight]);
  const debts = debtsOf(sums, endpoints).slice(0, MOST_LISTED);
  const failures = await readLastFailures(session, debts);
  return {
    data: (account.closed ? [] : debts).map(({ endpoint, origin, waiting, failed, missed, ...debt }) => {
      const failure = failures.get(debt.newestDeliveryId);
      return {
        endpoint_id: debt.endpointId,
        origin: endpoint?.origin ?? origin,
        waiting,
        failed,
        missed,
        oldest_at: debt.oldestAt,
        paused: account.paused || endpoint?.paused === true,
        disabled: endpoint?.enabled === false,
        last_error: failure?.error ?? null,
        last_error_message: failure?.error_message ?? null,
        last_status_code: failure?.status_code ?? null,
      };
    }),
    in_flight: inFlight.map(({ endpointId, origin, count, oldestStartedAt }) => ({
      endpoint_id: endpointId,
      origin: endpoints.get(endpointId)?.origin ?? origin,
      count,
      oldest_started_at: oldestStartedAt,
    })),
  };
}

@QueryHandler(ListUndelivered)
export class ListUndeliveredHandler implements IQueryHandler<ListUndelivered> {
  constructor(private readonly database: Database) {}

  execute({ accountId }: ListUndelivered): Promise<UndeliveredList> {
    return this.database.list((session) => readUndelivered(session, accountId), { prepared: true });
  }
}
