import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { allFinished, readTreeState } from '#audit';
import { EventStore, lastSegment, lastSegmentOlderThan, readEvents, type Segment } from '#event-store';
import { summariseHealthUpTo } from '#health';
import { Clock, Database, errorMessage, Lease, SettingError, Settings, TimeShare } from '#platform';
import { fetchAndNote } from '../segments/damaged-segments.js';
import { SegmentStore } from '../store/segment-store.js';
import { deleteArchived, type LeavingKind } from './delete-archived.js';
import { EVENTS_A_SEGMENT, SegmentWriter } from './segment-writer.js';
import { tendSegments } from './tend-segments.js';

/** In a long run, rows leave after so many segments, while the next are written. */
const SEGMENTS_A_ROUND = 8;

/** What a run has done so far or, in a dry run, would do. */
export interface ArchiveReport {
  /** Events that are older than ARCHIVE_AFTER and were in no segment when the run began. */
  dueEvents: number;
  writtenEvents: number;
  segments: number;
  /** Older segments that were indexed by job and batch. */
  indexedSegments: number;
  left: Record<LeavingKind, number>;
  /** Why some of what is old enough has to wait. */
  waiting: Set<'checkpoint' | 'health'>;
}

export interface ArchiveOptions {
  dryRun: boolean;
  share: TimeShare;
  onProgress?: (report: ArchiveReport) => void;
}

/** Archives all that is due now. Gives null, having done nothing, while another process is archiving. */
export class ArchiveDue extends Command<ArchiveReport | null> {
  constructor(readonly options: ArchiveOptions) {
    super();
  }
}

interface Run extends ArchiveOptions {
  cutoff: Date;
  report: ArchiveReport;
}

@CommandHandler(ArchiveDue)
export class ArchiveDueHandler implements ICommandHandler<ArchiveDue> {
  constructor(
    private readonly database: Database,
    private readonly events: EventStore,
    private readonly writer: SegmentWriter,
    private readonly store: SegmentStore,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  async execute({ options }: ArchiveDue): Promise<ArchiveReport | null> {
    const { archive, auditSigningKey } = this.settings;
    if (!archive) throw new SettingError('Archiving needs ARCHIVE_URL and ARCHIVE_AFTER, as the service has them.');
    if (!auditSigningKey) throw new SettingError('Archiving needs AUDIT_SIGNING_KEY, to sign each segment.');
    const left = { messages: 0, rejected: 0, batches: 0, erasures: 0 };
    const report: ArchiveReport = {
      dueEvents: 0,
      writtenEvents: 0,
      segments: 0,
      indexedSegments: 0,
      left,
      waiting: new Set(),
    };
    const run = { ...options, cutoff: new Date(this.clock.now().getTime() - archive.afterMs), report };
    if (options.dryRun) return this.count(run).then(() => report);

    // Two archivers at once would meet at the object's name, the segment's key and the deletion lock, and do no harm.
    const lease = new Lease(this.database, 'archive');
    if (!(await lease.take())) return null;
    try {
      await this.archive(run);
      await this.saveProblem(null);
      return report;
    } catch (error) {
      // If the database is what failed, it cannot be told.
      if (!options.share.stop.aborted) await this.saveProblem(errorMessage(error)).catch(() => undefined);
      throw error;
    } finally {
      await lease.release();
    }
  }

  private async saveProblem(problem: string | null): Promise<void> {
    await this.database.run({
      text: 'UPDATE archiver SET problem = $1 WHERE problem IS DISTINCT FROM $1',
      values: [problem],
    });
  }

  /** The last segment, and the position up to which events are old enough and signed. */
  private findDue({ cutoff, report }: Run): Promise<{ last: Segment | null; dueUpTo: number }> {
    return this.database.read(async (session) => {
      const last = await lastSegment(session);
      const after = last?.last ?? 0;
      const { checkpoint, lastPosition } = await readTreeState(session);
      const [young] = await readEvents(session, { after, since: cutoff, limit: 1 });
      const oldUpTo = Math.min(lastPosition, (young?.position ?? Infinity) - 1);
      if (checkpoint.size < oldUpTo) report.waiting.add('checkpoint');
      const dueUpTo = Math.max(after, Math.min(oldUpTo, checkpoint.size));
      report.dueEvents = dueUpTo - after;
      return { last, dueUpTo };
    });
  }

  private async count(run: Run): Promise<void> {
    const { dueUpTo } = await this.findDue(run);
    run.report.segments = Math.ceil(run.report.dueEvents / EVENTS_A_SEGMENT);
    await this.delete(run, run.cutoff, dueUpTo);
  }

  private async archive(run: Run): Promise<void> {
    const { share, report } = run;
    const parts = { database: this.database, store: this.store };
    report.indexedSegments = await tendSegments(parts, share);
    const due = await this.findDue(run);
    let { last } = due;
    // An ARCHIVE_URL that leads elsewhere than before, or to a volume that is not mounted, would split the archive.
    if (last && report.dueEvents > 0) await fetchAndNote(parts, last, share.stop);

    const isDue = (): boolean => (last?.last ?? 0) < due.dueUpTo;
    const writeRound = async (): Promise<void> => {
      for (let written = 0; written < SEGMENTS_A_ROUND && isDue(); written += 1) {
        last = await this.writer.writeAfter(last, due.dueUpTo, share);
        report.segments += 1;
        report.writtenEvents += last.last - last.first + 1;
        run.onProgress?.(report);
      }
    };
    const isLong = report.dueEvents > SEGMENTS_A_ROUND * EVENTS_A_SEGMENT;
    while (isDue()) {
      await allFinished([writeRound(), isLong && this.deleteSegments(run)]);
      // A long run that makes headway should not go on showing the failure before it.
      await this.saveProblem(null);
    }
    await this.deleteSegments(run);
  }

  private async deleteSegments(run: Run): Promise<void> {
    const segment = await this.database.read((session) => lastSegmentOlderThan(session, run.cutoff));
    if (!segment) return;
    const upTo = await summariseHealthUpTo(this.database, this.events, segment.last, run.share.stop);
    if (upTo < segment.last) run.report.waiting.add('health');
    else run.report.waiting.delete('health');
    await this.delete(run, new Date(segment.newestAt.getTime() + 1), Math.min(upTo, segment.last));
  }

  private delete({ dryRun, share, report, onProgress }: Run, before: Date, upTo: number): Promise<void> {
    return deleteArchived(this.events, {
      horizon: { before, upTo },
      dryRun,
      share,
      onStep: (kind, count) => {
        report.left[kind] += count;
        onProgress?.(report);
      },
    });
  }
}
