import type { Command } from 'commander';
import { id, repeated } from '../arguments.js';
import { withConnectionOptions } from '../connection.js';
import { getReceipt } from './get.js';
import { verifyReceiptFile } from './verify.js';

export function addReceiptCommands(program: Command): void {
  const receipt = program.command('receipt').description('get and verify the proof of one delivery');

  withConnectionOptions(
    receipt
      .command('get')
      .description("write a delivery's receipt to standard output")
      .argument('<delivery-id>', 'the delivery', id)
      .option('-a, --account <id>', 'the account, where the key or the id does not tell', id)
      .option('--witnessed', 'end at the latest checkpoint that a witness has cosigned'),
  ).action(getReceipt);

  receipt
    .command('verify')
    .description('check a receipt offline, and say what it proves')
    .argument('<file>', 'the receipt; - is standard input')
    .requiredOption(
      '--public-key <key>',
      'the key that signs checkpoints, from the operator; may be repeated',
      repeated,
    )
    .option(
      '--witness <key>',
      'demand the cosignature of the witness with this verifier key; may be repeated',
      repeated,
    )
    .option('--complete', 'fail unless its statement says that the delivery has no other event')
    .action(verifyReceiptFile);
}
