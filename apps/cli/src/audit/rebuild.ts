import { Failure } from '../failure.js';
import { Progress } from '../progress.js';
import { counted, print } from '../terminal.js';
import { withDatabase } from '../with-database.js';
import { listed } from './verify.js';

export async function rebuild({ force = false }: { force?: boolean }): Promise<void> {
  const { Rebuild } = await import('#audit');
  const progress = new Progress();
  const command = new Rebuild(force, (step, events) =>
    progress.update(`Checking ${step}: ${counted(events, 'event')}`),
  );
  const report = await withDatabase(({ commands }) => commands.execute(command)).finally(() => progress.clear());
  if (report.outcome === 'refused') {
    await print(listed(report.damage).join('\n'));
    throw new Failure(
      'History is damaged, so nothing was rebuilt. Restore it from a backup, or accept it with --force.',
    );
  }

  const { events, repaired, unreadable } = report;
  const rows =
    repaired.count === 0 ? 'Every row was right already.' : `${counted(repaired.count, 'row')} had to be put right.`;
  await print(`Rebuilt the read model and the queue from ${counted(events, 'event')}. ${rows}`);
  if (unreadable.count === 0) return;
  await print(listed(unreadable).join('\n'));
  throw new Failure(`The rows of ${counted(unreadable.count, 'damaged stream')} were left as they were.`);
}
