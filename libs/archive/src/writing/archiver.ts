import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { errorMessage, Log, Settings, Tasks, TimeShare, type StepResult } from '#platform';
import { ArchiveDue } from './archive-due.js';

/** Each run that finds something due ends in a segment that is not full, so runs are spaced out. */
const LONGEST_PAUSE_MS = 10 * 60_000;
const LONGEST_PAUSE_AFTER_FAILURE_MS = 60_000;
/** Archiving works a third of the time, and leaves the rest to deliveries. */
const TIME_SHARE = 1 / 3;

/** Applies ARCHIVE_AFTER in the background. */
@Injectable()
export class Archiver {
  constructor(
    private readonly commands: CommandBus,
    private readonly settings: Settings,
    private readonly log: Log,
    tasks: Tasks,
  ) {
    tasks.add({ name: 'archive', every: 1000, step: (stop) => this.run(stop) });
  }

  private async run(stop: AbortSignal): Promise<StepResult> {
    let pauseMs = Math.min((this.settings.archive?.afterMs ?? Infinity) / 10, LONGEST_PAUSE_MS);
    try {
      const share = new TimeShare(stop, TIME_SHARE);
      const report = await this.commands.execute(new ArchiveDue({ dryRun: false, share }));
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
      if (stop.aborted) return;
      this.log.error({ cause: errorMessage(error) }, 'archiving failed; nothing is lost, and it is tried again');
      pauseMs = Math.min(pauseMs, LONGEST_PAUSE_AFTER_FAILURE_MS);
    }
    return { restMs: pauseMs };
  }
}
