import { Option, type Command } from 'commander';
import type { Role } from '#client/rest';
import { futureTime, id, ids } from '../arguments.js';
import { withYes } from '../confirm.js';
import { withLimit } from '../listing.js';
import { withSharedOptions } from '../options.js';
import { createLink } from './link.js';
import { createKey, eraseName, listKeys, revokeKeys } from './manage.js';

const ROLES: Role[] = ['admin', 'provisioner', 'producer', 'auditor', 'support', 'account'];

export function addKeysCommands(program: Command): void {
  const keys = program.command('keys').description('list, create and revoke API keys and dashboard links');

  const list = keys
    .command('list')
    .description('list keys, dashboard links and staff sessions, newest first')
    .option('-a, --account <id>', "only this account's", id)
    .addOption(
      new Option('--kind <kind>', 'only keys, dashboard links or staff sessions').choices(['key', 'link', 'session']),
    );
  withSharedOptions(withLimit(list)).action(listKeys);

  const create = keys
    .command('create')
    .description('create a key, and print it this once')
    .addOption(new Option('--role <role>', 'what it may do').choices(ROLES).makeOptionMandatory())
    .option('-a, --account <id>', 'its account, for the role "account"', id)
    .option('--name <name>', 'who or what it is for')
    .option('--expires <time>', 'when it stops working: 2026-01-15, or 90d for 90 days from now', futureTime);
  withSharedOptions(create).action(createKey);

  const link = keys
    .command('link')
    .description("make a link to an account's dashboard, and print it")
    .argument('<account>', "the account's id", id)
    .option('--name <name>', 'who it is for')
    .option('--expires <time>', 'when it stops working, such as 15m from now (default: 1h)', futureTime)
    .addOption(new Option('--access <access>', '"read" changes nothing and sees no secret').choices(['full', 'read']))
    .option('--embedded', 'for a frame: tabs in place of the brand, the sidebar and sign-out')
    .addOption(new Option('--mode <mode>', 'light or dark pages').choices(['light', 'dark', 'system']))
    .option('--accent <colour>', 'the colour of buttons and links, such as "#0a7d5a"')
    .option('--return-url <url>', 'where the page leads once the link has stopped working');
  withSharedOptions(link).action(createLink);

  const revoke = keys
    .command('revoke')
    .description('stop keys for good, and the links that they made')
    .argument('<ids...>', "the keys' ids", ids);
  withSharedOptions(withYes(revoke)).action(revokeKeys);

  const erase = keys
    .command('erase-name')
    .description("end the sessions of a person who signed in with the company's account, and erase their name")
    .argument('<id>', 'any one of their sessions, as history names its actor', id);
  withSharedOptions(withYes(erase)).action(eraseName);
}
