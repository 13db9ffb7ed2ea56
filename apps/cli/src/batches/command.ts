import type { Command } from 'commander';
import { id, time } from '../arguments.js';
import { withYes } from '../confirm.js';
import { withLimit } from '../listing.js';
import { withAccountOptions, withSharedOptions } from '../options.js';
import { completeBatch, listBatches, showBatch } from './manage.js';

export function addBatchesCommands(program: Command): void {
  const batches = program.command('batches').description('find stuck batches, and complete them');
  const onBatch = (name: string, description: string): Command =>
    batches.command(name).description(description).argument('<id>', "the batch's id", id);

  const list = batches
    .command('list')
    .description('list the batches that wait for items, oldest first')
    .option('-a, --account <id>', 'only those of this account', id)
    .option('--since <time>', 'only those begun from then on', time)
    .option('--until <time>', 'only those begun before then: 1h for those that have waited an hour', time);
  withSharedOptions(withLimit(list)).action(listBatches);

  withAccountOptions(onBatch('show', "show a batch's tally")).action(showBatch);
  withAccountOptions(withYes(onBatch('complete', 'send batch.completed with the counts so far'))).action(completeBatch);
}
