import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { readLines } from '#audit/pure';
import type { LogFile, LogFindings, Mending } from '#rollback';
import { exportFile } from '../audit/files.js';
import { verify } from '../audit/verify.js';
import { Failure } from '../failure.js';
import { counted, print, printable } from '../terminal.js';
import { withDatabase } from '../with-database.js';
import { describeLogs, describeMending } from './describe.js';

function logFile(path: string): LogFile {
  const file = exportFile(path);
  // A failure of either stream reaches the reader through the last.
  const open = path.endsWith('.gz')
    ? () => pipeline(createReadStream(path), createGunzip(), () => undefined)
    : () => file.open();
  return { name: file.name, read: () => readLines(open()) };
}

async function verifyHistory(): Promise<boolean> {
  await verify([], {});
  return !process.exitCode;
}

export async function restored(paths: string[], dryRun: boolean): Promise<void> {
  const { MendRollback, ReadLogs } = await import('#rollback');
  const { files, lost, evidence } = await withDatabase(({ queries }) =>
    queries.execute(new ReadLogs(paths.map(logFile))),
  );
  await print(describeLogs(files).map(printable).join('\n'));
  if (evidence) {
    const mend = (dry: boolean): Promise<Mending> =>
      withDatabase(({ commands }) => commands.execute(new MendRollback(evidence, lost, dry)));
    const plan = await mend(true);
    // A service that has recorded the rollback is sending, so its withdrawals must not wait for a long verification.
    if (!plan.wasOnRecord && !(await verifyHistory())) {
      throw new Failure('The database does not verify, so nothing was changed.');
    }
    await print(
      describeMending(dryRun ? plan : await mend(false), dryRun)
        .map(printable)
        .join('\n'),
    );
    if (plan.wasOnRecord) await verifyHistory();
  } else {
    await print('The database holds all that the logs name, so no rollback was recorded.');
    await verifyHistory();
  }
  failIfUnreadable(files);
}

function failIfUnreadable(files: LogFindings['files']): void {
  const first = files.find(({ unreadable }) => unreadable > 0);
  if (!first) return;
  const count = files.reduce((sum, { unreadable }) => sum + unreadable, 0);
  throw new Failure(
    `${counted(count, 'entry', 'entries')} could not be read, the first in line ${first.firstUnreadableLine} of ${first.name}. ` +
      'The line is cut short, or was written under another ENCRYPTION_KEY, which you can give as ENCRYPTION_KEY_FALLBACK. ' +
      'Put that right and run this again.',
  );
}
