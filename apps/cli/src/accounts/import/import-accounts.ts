import { outliveReader } from '../../closed-output.js';
import { confirm, type ConfirmOptions } from '../../confirm.js';
import { connect } from '../../connection.js';
import { Failure } from '../../failure.js';
import { readBatches } from '../../json-input/read-batches.js';
import { printResult, type DryRunOptions, type SharedOptions } from '../../options.js';
import { Progress } from '../../progress.js';
import { stopSignal } from '../../stop-signal.js';
import { counted, note } from '../../terminal.js';
import { Importer } from './importer.js';
import { readAccounts, type WantedAccount } from './read-accounts.js';
import { ImportReport } from './report.js';

export interface ImportOptions extends SharedOptions, DryRunOptions, ConfirmOptions {
  replaceSecrets?: true;
}

/** Fewer than the server's pool has connections, so that an import leaves room for live traffic. */
const ACCOUNTS_AT_ONCE = 4;

export async function importAccounts(file: string, options: ImportOptions): Promise<void> {
  outliveReader();
  const client = connect(options);
  const report = new ImportReport(options.dryRun ?? false);
  const accounts = await readAccounts(readBatches(file), report);
  // An export that failed must not pass for a finished take-over.
  if (report.lines === 0) throw new Failure('The input holds no account.');
  // Other keys cannot see every account, or see its URLs masked, so even a dry run would come out wrong.
  if ((await client.getMe()).role !== 'admin') throw new Failure('Importing needs an admin key, also for a dry run.');
  if (options.replaceSecrets && !options.dryRun) {
    await confirm(
      options,
      'Accounts and endpoints that have another secret than the file lose theirs for good, at once.',
    );
  }

  try {
    await importEach(accounts, new Importer(client, report, options));
  } finally {
    if (!options.json) report.remarks().forEach(note);
    await printResult(options, report, report.summary());
  }
  if (report.badLines > 0) process.exitCode = 1;
}

/** After a signal or an error it lets the accounts under way finish, so that no call races with the next run. */
async function importEach(accounts: WantedAccount[], importer: Importer): Promise<void> {
  const progress = new Progress();
  const stop = stopSignal();
  const queue = accounts.values();
  const errors: unknown[] = [];
  let done = 0;
  const soFar = (): string => `${done.toLocaleString('en')} of ${counted(accounts.length, 'account')}`;

  async function work(): Promise<void> {
    for (const account of queue) {
      if (stop.aborted || errors.length > 0) return;
      await importer.import(account);
      done++;
      progress.update(soFar());
    }
  }
  await Promise.all(Array.from({ length: ACCOUNTS_AT_ONCE }, () => work().catch((error) => errors.push(error))));
  progress.clear();
  if (done === accounts.length) return;

  const stopped = `Stopped after ${soFar()}. Run the same command again to go on.`;
  if (errors.length === 0) throw new Failure(stopped);
  note(stopped);
  throw errors[0];
}
