import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { readArchiveStatus } from '#archive';
import { readCheckpointLag } from '#audit';
import { measureQueue, readTraffic } from '#deliveries';
import { summariseFailing } from '#health';
import { countStuckBatches } from '#messages';
import { Clock, Database, QueryOf, Settings, type Session } from '#platform';
import { countOpenRejected } from '#rejected';
import type { CheckpointFigures, Overview } from './overview.dto.js';
import { readKafka } from './read-kafka.js';
import { readRecentRollbacks } from './read-recent-rollbacks.js';

export class GetOverview extends QueryOf<{ since: Date | undefined }, Overview>() {}

@QueryHandler(GetOverview)
export class GetOverviewHandler implements IQueryHandler<GetOverview> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  /** The failing destinations take the longest in an outage, so they have a connection to themselves. */
  async execute({ since }: GetOverview): Promise<Overview> {
    const [failing, rest] = await Promise.all([
      this.database.read(summariseFailing),
      this.database.read((session) => this.readRest(session, since)),
    ]);
    return { ...rest, failing };
  }

  private async readRest(session: Session, since: Date | undefined): Promise<Omit<Overview, 'failing'>> {
    const now = this.clock.now();
    const traffic = await readTraffic(session, since, now);
    const rejected = await countOpenRejected(session);
    const batches = await countStuckBatches(session, now);
    const { archivedBefore, events, problem, damaged } = await readArchiveStatus(session);
    return {
      now,
      traffic,
      backlog: await measureQueue(session),
      kafka: await readKafka(session, traffic.since),
      rejected: { open: rejected.count, capped: rejected.capped, oldest_at: rejected.oldestAt },
      batches: { stuck: batches.count, capped: batches.capped, oldest_at: batches.oldestAt, until: batches.until },
      rollbacks: await readRecentRollbacks(session, traffic.since, now),
      checkpoint: await readCheckpoint(session),
      archive: { enabled: this.settings.archive !== null, archived_before: archivedBefore, events, problem, damaged },
    };
  }
}

async function readCheckpoint(session: Session): Promise<CheckpointFigures> {
  const { checkpoint, events, seconds } = await readCheckpointLag(session);
  return { size: checkpoint.size, signed: checkpoint.public_key !== null, lag_events: events, lag_seconds: seconds };
}
