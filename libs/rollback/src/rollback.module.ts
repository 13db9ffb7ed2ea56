import { Module } from '@nestjs/common';
import { ErasureModule } from '#erasure';
import { readRollbacks } from '#event-store';
import { Clock, Database, Metrics } from '#platform';
import { ChangeLog } from './changes/change-log.js';
import { Repeater } from './changes/repeater.js';
import { FinishErasures } from './erasing/finish-erasures.js';
import { RepeatErasureHandler } from './erasing/repeat-erasure.js';
import { HistoryWatch } from './history-watch.js';
import { MendRollbackHandler } from './mend-rollback.js';
import { ReadLogsHandler } from './read-logs.js';

/** Belongs in every application that may append events, because it logs those that a restore must repeat. */
@Module({
  imports: [ErasureModule],
  providers: [ChangeLog, Repeater, RepeatErasureHandler, ReadLogsHandler, MendRollbackHandler],
  exports: [ChangeLog, Repeater],
})
export class RollbackModule {}

@Module({ imports: [RollbackModule], providers: [HistoryWatch, FinishErasures] })
export class RollbackWatchModule {
  constructor(metrics: Metrics, database: Database, clock: Clock) {
    const age = metrics.gauge('rollback_age_seconds', 'How long ago the newest rollback of history was recorded.');
    metrics.sample(async () => {
      const newest = (await database.transaction(readRollbacks)).at(-1);
      return newest ? [[age, Math.max(0, clock.now().getTime() - newest.detectedAt.getTime()) / 1000]] : [];
    });
  }
}
