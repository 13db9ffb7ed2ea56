import { InvalidArgumentError, type Command } from 'commander';
import { parseDuration } from '#platform/pure';
import { id } from '../arguments.js';
import { withYes } from '../confirm.js';
import { withLimit } from '../listing.js';
import { withDryRun, withSharedOptions } from '../options.js';
import { withUntil } from '../pause.js';
import { closeAccount, createAccount, pauseAccount, resumeAccount, updateAccount } from './change.js';
import type { ImportOptions } from './import/import-accounts.js';
import { listAccounts, showAccount, showPublicKey, showSecret } from './read.js';

const IMPORT_EXAMPLE = `
A line:
  {"account_id":"acct_42","name":"Example Ltd","secret":"whsec_…","endpoints":[{"url":"https://example.com/hook"}]}

An account may also have public_key_signatures.
An endpoint may also have event_types, enabled, description, rate_limit, headers, ordered, secret, tls, auth,
filter, type, template and aws.
A bad line is named, the others go through, and the exit status is 1.
Importing a file again is safe: only what is missing or different is written.`;

export function addAccountsCommands(program: Command): void {
  const accounts = program.command('accounts').description('list, import, pause and close accounts');
  const onAccount = (name: string, description: string): Command =>
    accounts.command(name).description(description).argument('<account>', "the account's id", id);

  const list = accounts
    .command('list')
    .description('list accounts, newest first')
    .argument('[text]', 'only those with this text in their id or name');
  withSharedOptions(withLimit(list)).action(listAccounts);

  withSharedOptions(onAccount('show', 'show an account, its endpoints and what fails')).action(showAccount);
  withSharedOptions(onAccount('secret', 'print the signing secret; history records the read')).action(showSecret);
  withSharedOptions(onAccount('public-key', 'print the key that verifies its v1a signatures')).action(showPublicKey);
  withSharedOptions(withFields(onAccount('create', 'create an account, with a new secret'))).action(createAccount);
  withSharedOptions(withYes(withFields(onAccount('update', 'change its settings')))).action(updateAccount);
  withSharedOptions(withUntil(onAccount('pause', "hold the account's deliveries, using up no retry"))).action(
    pauseAccount,
  );
  withSharedOptions(onAccount('resume', 'send what a pause has held')).action(resumeAccount);
  withSharedOptions(withYes(onAccount('close', 'close an account for good, and erase its data'))).action(closeAccount);

  const importing = accounts
    .command('import')
    .description('load accounts, secrets and endpoints from another sender')
    .argument('<file>', 'JSON Lines, one account a line; "-" is standard input')
    .option(
      '--replace-secrets',
      'where an account or endpoint has another secret, switch to the one in the file at once',
    );
  withSharedOptions(withYes(withDryRun(importing)))
    .addHelpText('after', IMPORT_EXAMPLE)
    .action(async (file: string, options: ImportOptions) =>
      (await import('./import/import-accounts.js')).importAccounts(file, options),
    );
}

function withFields(command: Command): Command {
  return command
    .option('--name <name>', 'a name for people to know it by')
    .option(
      '--payload-retention <duration>',
      `how long to keep its payloads, such as 30d, or "keep"; "default" for the installation's setting`,
      retention,
    )
    .option('--alert-emails <addresses>', 'who gets its alert mails, comma-separated; "" for nobody')
    .option('--public-key-signatures', 'also sign with a private key, so that receivers need no secret')
    .option('--no-public-key-signatures', 'sign with the secret alone');
}

function retention(text: string): string {
  if (text === 'default' || text === 'keep' || parseDuration(text) !== null) return text.trim();
  throw new InvalidArgumentError('It must be a duration such as 12h or 30d, "keep" or "default".');
}
