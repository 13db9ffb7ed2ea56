import { CommandBus, EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import type { Counter } from 'prom-client';
import { DatabaseWentBack, RecordRollback } from '#event-store';
import { Clock, Database, Metrics, type Session } from '#platform';
import { GAP_REASONS } from '../events.js';
import { lastSavedAt, readPositions, readServerRun } from './position-rows.js';
import { DatabaseChangedError, type PositionStore } from './position-store.js';
import { SavePositions } from './save-positions.js';

/** Keeps a group's positions in Postgres, and counts the gaps that this process records. */
@EventsHandler(DatabaseWentBack)
export class SavedPositions implements IEventHandler<DatabaseWentBack> {
  /** Called when the stores that were opened so far have become useless. */
  onWentBack: () => void = () => undefined;
  private timesWentBack = 0;
  private readonly gaps: Counter;

  constructor(
    private readonly database: Database,
    private readonly commandBus: CommandBus,
    private readonly clock: Clock,
    metrics: Metrics,
  ) {
    this.gaps = metrics.counter('intake_gaps_total', 'Times that Kafka dropped records before they were read.', [
      'reason',
    ]);
    for (const reason of GAP_REASONS) this.gaps.inc({ reason }, 0);
  }

  handle(): void {
    this.timesWentBack++;
    this.onWentBack();
  }

  /**
   * Records and their position are saved in two transactions, and a failover can come between them. So a store is
   * tied to the run of the server that it first meets, and throws DatabaseChangedError on any other.
   */
  open(groupId: string): PositionStore {
    let firstRun: string | undefined;
    const requireSameRun = async (tx: Session): Promise<void> => {
      const run = `${await readServerRun(tx)} ${this.timesWentBack}`;
      if (run !== (firstRun ??= run)) throw new DatabaseChangedError();
    };
    return {
      read: () =>
        this.database.transaction(async (tx) => {
          await requireSameRun(tx);
          return readPositions(tx, groupId);
        }),
      save: async (reports) => {
        const began = this.clock.now();
        for (const gap of await this.commandBus.execute(new SavePositions(groupId, reports, requireSameRun))) {
          this.gaps.inc({ reason: gap.reason });
        }
        return began;
      },
      recordRollback: async (lost) => {
        const offsets = lost.map(({ topic, partition, from_offset, to_offset }) => ({
          topic,
          partition,
          from_offset,
          to_offset,
        }));
        const seenAt = new Date(Math.max(...lost.map(({ savedAt }) => savedAt.getTime())));
        const heldAt = await this.database.transaction((tx) => lastSavedAt(tx, groupId, offsets));
        await this.commandBus.execute(new RecordRollback({ offsets, seenAt, heldAt: heldAt ?? undefined }));
      },
    };
  }
}
