import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { AccountCall } from '#access';
import { requireAccount } from '#accounts';
import { DELIVERIES } from '#deliveries';
import { arrayOf, checkPeriod, Clock, Database, QueryOf, type PeriodParams } from '#platform';
import { SKIP_REASONS } from '../domain/message.js';
import { matchMessages } from '../store/match-messages.js';
import { MOST_SKIPPED_COUNTED, type SkippedCount, type SkippedStats } from './skipped.dto.js';

const DEFAULT_PERIOD_MS = 24 * 3_600_000;

const COUNT_BY_REASON = `
  SELECT reason, count(*)::int AS count, count(resent)::int AS resent
  FROM messages AS m
    LEFT JOIN LATERAL (SELECT true AS resent FROM ${DELIVERIES} AS d WHERE added_to = m.id LIMIT 1) AS later ON true
  WHERE id = ANY($1::uuid[]) GROUP BY reason`;

export class CountSkipped extends QueryOf<AccountCall & { period: PeriodParams }, SkippedStats>() {}

@QueryHandler(CountSkipped)
export class CountSkippedHandler implements IQueryHandler<CountSkipped> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  execute({ accountId, period }: CountSkipped): Promise<SkippedStats> {
    checkPeriod(period);
    const { until, since = new Date((until ?? this.clock.now()).getTime() - DEFAULT_PERIOD_MS) } = period;
    return this.database.list(async (session) => {
      const ids = await matchMessages(
        session,
        { accountId, status: 'skipped', since, until },
        MOST_SKIPPED_COUNTED + 1,
      );
      if (ids.length === 0) await requireAccount(session, accountId);
      const counted = ids.slice(0, MOST_SKIPPED_COUNTED);
      const rows = await session.query<SkippedCount>(COUNT_BY_REASON, [arrayOf('uuid', counted)]);
      return {
        total: counted.length,
        capped: ids.length > counted.length,
        reasons: SKIP_REASONS.flatMap(
          (reason) =>
            rows.find((row) => row.reason === reason) ??
            (reason === 'account_closed' ? [] : { reason, count: 0, resent: 0 }),
        ),
      };
    });
  }
}
