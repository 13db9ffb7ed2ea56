import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { claimDue, type ClaimedRow, type LaneClaim } from '#deliveries';
import { Clock, Database, Settings } from '#platform';
import { lockPaces, savePaces } from './pacing.js';

/** A lease outlasts the request's deadline by this much, for starting the request and saving its result. */
export const LEASE_MARGIN_MS = 10_000;

export interface Claim {
  token: string;
  rows: ClaimedRow[];
  /** When each row of a rate-limited lane may leave, by the database's clock. */
  sendAt: Map<ClaimedRow, number>;
}

/** Leases up to so many due deliveries of each lane. The lease is durable before any request leaves. */
export class ClaimAttempts extends Command<Claim> {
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

  async execute({ wanted }: ClaimAttempts): Promise<Claim> {
    const token = randomUUID().replaceAll('-', '');
    const leaseMs = this.settings.requestTimeoutMs + LEASE_MARGIN_MS;
    const sendAt: Claim['sendAt'] = new Map();
    const routes = wanted.map(({ route }) => route);
    if (routes.every((route) => route.rateLimit === null)) {
      return { token, sendAt, rows: await this.database.run<ClaimedRow>(claimDue(wanted, token, leaseMs)) };
    }
    return this.database.transaction(async (tx) => {
      const now = this.clock.now().getTime();
      const paces = await lockPaces(tx, routes, now);
      const allowed = wanted.map(({ route, count }) => ({
        route,
        count: Math.min(count, paces.get(route.lane)?.available(now) ?? count),
      }));
      const rows = await tx.query<ClaimedRow>(claimDue(allowed, token, leaseMs));
      for (const row of rows) {
        const at = paces.get(row.lane)?.book();
        if (at !== undefined) sendAt.set(row, at);
      }
      savePaces(tx, paces);
      return { token, rows, sendAt };
    });
  }
}
