import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Clock, Database, Settings } from '#platform';
import { claimDue, leasedDelivery, type ClaimedRow, type LaneClaim, type LeasedDelivery } from '../queue/claim-due.js';
import { LEASE_MARGIN_MS, newClaim, type Claim } from '../queue/leases.js';
import { lockTimetables, saveTimetables } from '../queue/pacing.js';

export interface ClaimedAttempts {
  claim: Claim;
  rows: LeasedDelivery[];
  /** When each row of a rate-limited lane may leave, by the database's clock. */
  sendAt: Map<LeasedDelivery, number>;
}

/** Leases up to so many due deliveries of each lane. The lease is durable before any request leaves. */
export class ClaimAttempts extends Command<ClaimedAttempts> {
  constructor(readonly wanted: readonly LaneClaim[]) {
    super();
  }
}

@CommandHandler(ClaimAttempts)
export class ClaimAttemptsHandler implements ICommandHandler<ClaimAttempts> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  async execute({ wanted }: ClaimAttempts): Promise<ClaimedAttempts> {
    const claim = newClaim();
    const leaseMs = this.settings.requestTimeoutMs + LEASE_MARGIN_MS;
    const sendAt: ClaimedAttempts['sendAt'] = new Map();
    const take = (rows: ClaimedRow[]): LeasedDelivery[] => {
      claim.unended = rows.length;
      return rows.map(leasedDelivery);
    };
    const routes = wanted.map(({ route }) => route);
    if (routes.every((route) => route.rateLimit === null)) {
      return { claim, sendAt, rows: take(await this.database.run<ClaimedRow>(claimDue(wanted, claim.token, leaseMs))) };
    }
    return this.database.transaction(async (tx) => {
      const now = this.clock.now().getTime();
      const timetables = await lockTimetables(tx, routes, now);
      const allowed = wanted.map(({ route, count }) => ({
        route,
        count: Math.min(count, timetables.get(route.lane)?.available(now) ?? count),
      }));
      const rows = take(await tx.query<ClaimedRow>(claimDue(allowed, claim.token, leaseMs)));
      for (const row of rows) {
        const at = timetables.get(row.lane)?.book();
        if (at !== undefined) sendAt.set(row, at);
      }
      saveTimetables(tx, timetables);
      return { claim, rows, sendAt };
    });
  }
}
