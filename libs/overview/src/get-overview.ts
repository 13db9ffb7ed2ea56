import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { measureQueue, readTraffic } from '#deliveries';
import { summariseFailing } from '#health';
import { Clock, Database, Settings } from '#platform';
import type { Overview } from './overview.dto.js';

const STUCK_AFTER_MS = 3_600_000;

export class GetOverview extends Query<Overview> {
  constructor(readonly since: Date | undefined) {
    super();
  }
}

@QueryHandler(GetOverview)
export class GetOverviewHandler implements IQueryHandler<GetOverview> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  async execute({ since }: GetOverview): Promise<Overview> {
    const now = this.clock.now();
    const [traffic, backlog, failing] = await Promise.all([
      this.database.read((session) => readTraffic(session, since, now)),
      this.database.read(measureQueue),
      this.database.read(summariseFailing),
    ]);
    // TODO(ops): the parts below wait for exports of messages, kafka, audit and archive.
    return {
      traffic,
      backlog,
      failing,
      kafka: { lag: null, measured_at: null, topics: [], gaps: [] },
      rejected: { open: 0, oldest_at: null },
      batches: { stuck: 0, oldest_at: null, until: new Date(now.getTime() - STUCK_AFTER_MS) },
      checkpoint: { size: 0, signed: false, lag_events: 0, lag_seconds: 0 },
      archive: { enabled: this.settings.archive !== null, archived_before: null },
    };
  }
}
