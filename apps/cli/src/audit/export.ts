import { fstatSync, statSync } from 'node:fs';
import { parseJsonObject, readLine, writeClosingLine } from '#audit/pure';
import type { Client } from '#client/rest';
import { connect, type ConnectionOptions } from '../connection.js';
import { Failure, UsageFailure } from '../failure.js';
import { Progress } from '../progress.js';
import { counted, note, print } from '../terminal.js';
import { accountStatement, currentCheckpoint, exportPages } from './export-source.js';
import { readKeptCheckpoint, readTail } from './files.js';

export interface ExportOptions extends ConnectionOptions {
  format: 'jsonl' | 'csv';
  account?: string;
  after?: number;
  from?: string;
  checkpoint?: string;
  witnessed?: true;
}

export async function exportHistory(options: ExportOptions): Promise<void> {
  if (options.format === 'csv' && options.checkpoint)
    throw new UsageFailure('A CSV export holds no proof for --checkpoint.');
  const client = connect(options);
  const after = options.from === undefined ? (options.after ?? 0) : await endOf(options.from, options.account);
  const kept = options.checkpoint === undefined ? null : await readKeptCheckpoint(options.checkpoint);
  const progress = new Progress();
  const checkpoint = await currentCheckpoint(client, progress, options.witnessed);
  if (checkpoint.public_key === null) throw new Failure("The server's history is not signed. Its log says why.");
  const known = Math.max(after, kept?.size ?? 0);
  if (known > checkpoint.size) {
    const [history, cause] = options.witnessed
      ? ['witnessed history', 'Its witnesses are behind, it']
      : ['history', 'It'];
    throw new Failure(
      `The server's ${history} ends at event ${checkpoint.size}, before event ${known}. ` +
        `${cause} is another server, or it was rolled back.`,
    );
  }
  if (
    options.account !== undefined &&
    (await client.listEvents({ account_id: options.account, limit: 1 })).data.length === 0
  ) {
    throw new Failure(`The account ${options.account} has no events.`);
  }

  const query = { format: options.format, after, size: checkpoint.size, account_id: options.account };
  let written = 0;
  try {
    for await (const page of exportPages(client, query)) {
      if (page.lines.length > 0) await print(page.lines.join('\n'));
      written += page.lines.length;
      progress.update(
        `Exported up to event ${page.reached.toLocaleString('en')} of ${checkpoint.size.toLocaleString('en')}`,
      );
    }
  } finally {
    progress.clear();
  }
  if (options.format === 'csv') return note(`Exported ${counted(written - 1, 'attempt')}.`);

  const consistency = kept ? await proveGrowth(client, kept.size, checkpoint.size) : undefined;
  const statement =
    options.account === undefined
      ? ''
      : await accountStatement(client, { account_id: options.account, after, size: checkpoint.size });
  await print(
    writeClosingLine({ ...checkpoint, note: checkpoint.note + statement }, consistency, written === 0 || undefined),
  );
  note(`Exported ${counted(written, 'event')}, and the checkpoint at event ${checkpoint.size}.`);
}

async function proveGrowth(client: Client, from: number, to: number): Promise<{ from: number; hashes: string[] }> {
  return { from, hashes: (await client.getConsistencyProof({ from, to })).hashes };
}

/** The position up to which an earlier export, complete or interrupted, has everything. */
async function endOf(path: string, account: string | undefined): Promise<number> {
  const tail = await readTail(path, 2);
  const lines = tail.lines.flatMap((text) => readLine(text) ?? []);
  const last = lines.at(-1);
  if (!last) throw new Failure(`${path} does not end like an export.`);
  if (tail.unterminated && isStandardOutput(path)) {
    throw new Failure(`${path} ends in mid-line, so nothing can be appended to it. Write to a new file.`);
  }

  const event = lines.findLast((line) => line.kind === 'event');
  const itsAccount = event?.proof ? parseJsonObject(event.leaf)?.account_id : undefined;
  if (event && itsAccount !== account) {
    const advice = typeof itsAccount === 'string' ? `with --account ${itsAccount}` : 'without --account';
    throw new UsageFailure(`${path} was exported ${advice}, and so must be what goes on from it.`);
  }
  if (last.kind === 'checkpoint') return last.checkpoint.size;
  if (last.proof) throw new Failure(`${path} lacks the checkpoint that its proofs lead to. Export the account again.`);
  return last.position;
}

function isStandardOutput(path: string): boolean {
  const [file, output] = [statSync(path), fstatSync(process.stdout.fd)];
  return file.dev === output.dev && file.ino === output.ino;
}
