import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { AccountCall } from '#access';
import { ACCOUNTS, ENDPOINTS, requireAccount } from '#accounts';
import { countWaiting } from '#deliveries';
import { Database, QueryOf } from '#platform';
import { HEALTH_COLUMNS, HEALTH_ROWS, storedHealth, type StoredRow } from '../projection/health-rows.js';
import type { FailingDestination, FailingDestinationPage } from './failing-destination.dto.js';

export const MOST_LISTED = 1000;

// The endpoint is checked as well, so that one that was disabled or deleted leaves the list at once.
const SELECT_FAILING = `
  SELECT ${HEALTH_COLUMNS} FROM ${HEALTH_ROWS}
  WHERE (h.account_id = $1 OR h.id = ANY(ARRAY(SELECT id FROM ${ENDPOINTS} AS own WHERE account_id = $1 AND enabled)))
    AND h.failing_since IS NOT NULL AND (h.expires_at > now()) IS NOT FALSE
    AND NOT (SELECT closed FROM ${ACCOUNTS} AS a WHERE id = $1)
  ORDER BY h.account_id NULLS FIRST, h.last_failure_at DESC LIMIT ${MOST_LISTED}`;

export class ListFailingDestinations extends QueryOf<AccountCall, FailingDestinationPage>() {}

@QueryHandler(ListFailingDestinations)
export class ListFailingDestinationsHandler implements IQueryHandler<ListFailingDestinations> {
  constructor(private readonly database: Database) {}

  execute({ accountId }: ListFailingDestinations): Promise<FailingDestinationPage> {
    return this.database.read(async (session) => {
      const failing = (await session.query<StoredRow>(SELECT_FAILING, [accountId])).map(storedHealth);
      if (failing.length === 0) await requireAccount(session, accountId);
      const waiting = await countWaiting(
        session,
        failing.map(({ destination }) => ({ accountId, lane: destination.id })),
      );
      const data = failing.flatMap(({ destination, health: { streak } }): FailingDestination | [] => {
        if (!streak) return [];
        return {
          account_id: accountId,
          endpoint_id: destination.endpointId,
          origin: destination.origin,
          failing_since: streak.since,
          last_error: streak.last.error,
          last_error_message: streak.last.message,
          last_status_code: streak.last.statusCode,
          waiting: waiting.get(destination.id)?.count ?? 0,
          next_attempt_at: waiting.get(destination.id)?.nextAttemptAt ?? null,
        };
      });
      data.sort((a, b) => b.waiting - a.waiting || a.failing_since.getTime() - b.failing_since.getTime());
      return { data, next_cursor: null };
    });
  }
}
