import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { ArchiveReport } from '#archive';
import { Progress } from '../progress.js';
import { counted, note, print } from '../terminal.js';
import { withDatabase } from '../with-database.js';

const HOW = `
It needs the service's own settings: the database, ARCHIVE_URL, ARCHIVE_AFTER and AUDIT_SIGNING_KEY.
It is safe beside traffic (embedded: stop the server first), and safe to interrupt and run again.`;

const BAR_WIDTH = 20;
/** Each segment is megabytes of text that are soon garbage, so the heap is collected early. */
const HEAP = { growthPercent: 40 };

const WAITING = {
  checkpoint: 'Some old events wait for a checkpoint, which a running server makes within seconds.',
  health: 'Some rows wait until a dispatch process has read their attempts, for the alerts that they call for.',
};

export function addArchiveCommand(program: Command): void {
  program
    .command('archive')
    .description('move all history that is older than ARCHIVE_AFTER to the archive now')
    .option('--dry-run', 'only say what it would do')
    .addHelpText('after', HOW)
    .action(archive);
}

function progressBar({ dueEvents, writtenEvents, left }: ArchiveReport): string {
  const share = dueEvents === 0 ? 1 : Math.min(1, writtenEvents / dueEvents);
  const bar = '#'.repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
  return `[${bar}] ${Math.floor(share * 100)} % of events written; ${counted(left.messages, 'message')} removed`;
}

function whatLeaves({ left }: ArchiveReport): string {
  const others = [
    [left.rejected, counted(left.rejected, 'rejected record')],
    [left.batches, `the events of ${counted(left.batches, 'completed batch', 'completed batches')}`],
    [left.erasures, counted(left.erasures, 'erasure')],
  ] as const;
  const parts = [counted(left.messages, 'message'), ...others.flatMap(([count, text]) => (count > 0 ? text : []))];
  return new Intl.ListFormat('en').format(parts);
}

async function archive({ dryRun = false }: { dryRun?: boolean }): Promise<void> {
  const [{ ArchiveDue }, { TimeShare }] = await Promise.all([import('#archive'), import('#platform')]);
  const progress = new Progress();
  const command = new ArchiveDue({
    dryRun,
    share: new TimeShare(new AbortController().signal, 1),
    onProgress: (report) =>
      progress.update(dryRun ? `Counted ${counted(report.left.messages, 'message')}` : progressBar(report)),
  });
  const report = await withDatabase(async ({ commands }) => {
    for (; ; await sleep(500)) {
      const done = await commands.execute(command);
      if (done) return done;
      progress.update('Waiting for another process, which is archiving');
    }
  }, HEAP).finally(() => progress.clear());

  const segments = counted(report.segments, 'segment');
  await print(
    dryRun
      ? `Would write ${counted(report.dueEvents, 'event')} to ${segments}, and remove ${whatLeaves(report)} from the database.`
      : `Wrote ${counted(report.writtenEvents, 'event')} to ${segments}, and removed ${whatLeaves(report)} from the database.`,
  );
  if (report.indexedSegments > 0)
    await print(`Indexed ${counted(report.indexedSegments, 'older segment')} by job and batch.`);
  for (const reason of report.waiting) note(WAITING[reason]);
}
