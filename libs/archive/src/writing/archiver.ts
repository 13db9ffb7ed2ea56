import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Interval } from '@nestjs/schedule';
import { errorMessage, Log, Routine, Settings } from '#platform';
import { ArchiveDue } from './archive-due.js';
import { Pace } from './pace.js';

/** Each run that finds something due ends in a segment that is not full, so runs are spaced out. */
const LONGEST_PAUSE_MS = 10 * 60_000;
const LONGEST_PAUSE_AFTER_FAILURE_MS = 60_000;
/** Archiving works a third of the time, and leaves the rest to deliveries. */
const REST_RATIO = 2;

/** Applies ARCHIVE_AFTER in the background. */
@Injectable()
export class Archiver implements OnModuleDestroy {
  private readonly routine: Routine;
  private readonly stopping = new AbortController();
  private nextRunAt = 0;

  constructor(
    private readonly commands: CommandBus,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    this.routine = new Routine('archive', log, () => this.run());
  }

  @Interval(1000)
  tick(): void {
    if (performance.now() >= this.nextRunAt) this.routine.tick();
  }

  onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    return this.routine.stop();
  }

  private async run(): Promise<void> {
    let pauseMs = Math.min((this.settings.archive?.afterMs ?? Infinity) / 10, LONGEST_PAUSE_MS);
    try {
      const pace = new Pace(this.stopping.signal, REST_RATIO);
      const report = await this.commands.execute(new ArchiveDue({ dryRun: false, pace }));
      if (
        report &&
        [report.segments, report.indexedSegments, ...Object.values(report.left)].some((count) => count > 0)
      ) {
        this.log.info(
          { segments: report.segments, events: report.writtenEvents, indexed: report.indexedSegments, ...report.left },
          'history was archived',
        );
      }
    } catch (error) {
      if (this.routine.stopped) return;
      this.log.error({ cause: errorMessage(error) }, 'archiving failed; nothing is lost, and it is tried again');
      pauseMs = Math.min(pauseMs, LONGEST_PAUSE_AFTER_FAILURE_MS);
    }
    this.nextRunAt = performance.now() + pauseMs;
  }
}
