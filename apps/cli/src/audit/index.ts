import { type Command, InvalidArgumentError, Option } from 'commander';
import type * as AuditRules from '#audit/pure';
import { id, integer, repeated, time } from '../arguments.js';
import { withConnectionOptions } from '../connection.js';
import type { ExportOptions } from './export.js';
import type { ReplayOptions } from './replay.js';
import type { VerifyOptions } from './verify.js';

/** Loaded once `audit` is known to be the command, and before its options are parsed. */
let rules: typeof AuditRules;

function publicKeys(text: string, earlier: Buffer[] = []): Buffer[] {
  const key = rules.parse32Bytes(text.trim());
  if (key) return [...earlier, key];
  throw new InvalidArgumentError(
    'It must be an Ed25519 public key: 32 bytes in base64, 44 characters that end in "=".',
  );
}

function witnessKeys(text: string, earlier: AuditRules.WitnessKey[] = []): AuditRules.WitnessKey[] {
  const key = rules.parseWitnessKey(text.trim());
  if (key) return [...earlier, key];
  throw new InvalidArgumentError(`It must be ${rules.WITNESS_KEY_FORM}.`);
}

export function addAuditCommands(program: Command): void {
  const audit = program.command('audit').description('export, verify and replay history');
  audit.hook('preSubcommand', async () => {
    rules = await import('#audit/pure');
  });

  withConnectionOptions(
    audit
      .command('export')
      .description('write history to standard output, closed by the signed checkpoint that covers it')
      .addOption(
        new Option('--format <format>', 'every event, or a spreadsheet of attempts')
          .choices(['jsonl', 'csv'])
          .default('jsonl'),
      )
      .option('--account <id>', "only this account's events, each with its proof", id)
      .option('--from <file>', 'go on from the end of this earlier export, complete or interrupted')
      .addOption(
        new Option('--after <position>', 'only events after this position').argParser(integer(0)).conflicts('from'),
      )
      .option('--witnessed', 'end at the latest checkpoint that a witness has cosigned')
      .option('--checkpoint <file>', 'add the proof that history grew from this checkpoint; a whole export needs none'),
  ).action(async (options: ExportOptions) => (await import('./export.js')).exportHistory(options));

  audit
    .command('verify')
    .description('check an export offline or, with no file, the database')
    .argument('[files...]', 'an export, and any that go on from it, in order; - is standard input')
    .option('--public-key <key>', 'the key that signs checkpoints; repeat it if the key has changed', publicKeys)
    .option(
      '--witness <key>',
      'demand the cosignature of the witness with this verifier key; may be repeated',
      witnessKeys,
    )
    .option('--complete', 'fail unless the export is proved to leave nothing out')
    .option('--statement <file>', "test the statement of this account's export or receipt against a whole export")
    .option('--checkpoint <file>', 'an older checkpoint that you kept: also prove that history only grew')
    .addOption(
      new Option('--since-checkpoint <file>', 'the same, and check only what the database has gained since').conflicts(
        'checkpoint',
      ),
    )
    .action(async (paths: string[], options: VerifyOptions) => (await import('./verify.js')).verify(paths, options));

  withConnectionOptions(
    audit
      .command('replay')
      .description("print a delivery's timeline, folded from its events; sends nothing")
      .argument('<delivery-id>', 'the delivery', id)
      .option('--as-of <time>', 'as it stood at this time', (text) => new Date(time(text)))
      .option('--file <export>', 'read an export instead of a server; may be repeated', repeated)
      .option('--json', 'print the state and the events as JSON'),
  ).action(async (deliveryId: string, options: ReplayOptions) =>
    (await import('./replay.js')).replayDelivery(deliveryId, options),
  );

  program
    .command('rebuild')
    .description(
      'make the read model and the queue what the events give; safe while the service runs on a Postgres server',
    )
    .option('--force', 'even if events are missing or changed; a delivery whose success was lost is sent again')
    .action(async (options: { force?: boolean }) => (await import('./rebuild.js')).rebuild(options));
}
