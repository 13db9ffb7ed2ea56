import type { Command } from 'commander';
import { Failure } from './failure.js';
import { Progress } from './progress.js';
import { counted, print } from './terminal.js';
import { withDatabase } from './with-database.js';

const HOW = `
Set ENCRYPTION_KEY to the new key and ENCRYPTION_KEY_FALLBACK to the old one, here and in every running process.
It is safe beside traffic (embedded: stop the server first), and safe to interrupt and run again.`;

export function addReencryptCommand(program: Command): void {
  program
    .command('reencrypt')
    .description('bring every encrypted value under a new ENCRYPTION_KEY')
    .addHelpText('after', HOW)
    .action(reencrypt);
}

async function reencrypt(): Promise<void> {
  const [{ Reencrypt }, { SEALED_COLUMNS }] = await Promise.all([import('#platform'), import('#server')]);
  const progress = new Progress();
  const command = new Reencrypt(SEALED_COLUMNS, ({ table, column }, { changed }) =>
    progress.update(`At ${table}.${column}: ${counted(changed, 'value')} re-encrypted`),
  );
  const { changed, current, unreadable, firstUnreadable } = await withDatabase(({ commands }) =>
    commands.execute(command),
  ).finally(() => progress.clear());
  await print(`Re-encrypted ${counted(changed, 'value')}; ${counted(current, 'value')} had the new key already.`);
  if (unreadable > 0) {
    throw new Failure(`Neither key opens ${counted(unreadable, 'value')}. The first is ${firstUnreadable}.`);
  }
  await print(
    changed > 0
      ? 'Run it again: a run that finds nothing to change shows that no process still writes with the old key.'
      : 'Nothing needs the old key any more: ENCRYPTION_KEY_FALLBACK can go.',
  );
}
