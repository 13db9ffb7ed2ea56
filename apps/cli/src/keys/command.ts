import { Option, type Command } from 'commander';
import type { Role } from '#client/rest';
import { futureTime, id, ids } from '../arguments.js';
import { withYes } from '../confirm.js';
import { withLimit } from '../listing.js';
import { withSharedOptions } from '../options.js';
import { createKey, listKeys, revokeKeys } from './manage.js';

const ROLES: Role[] = ['admin', 'producer', 'auditor', 'support', 'account'];

export function addKeysCommands(program: Command): void {
  const keys = program.command('keys').description('list, create and revoke API keys');

  const list = keys
    .command('list')
    .description('list keys and dashboard links, newest first')
    .option('-a, --account <id>', "only this account's", id)
    .addOption(new Option('--kind <kind>', 'only keys, or only dashboard links').choices(['key', 'link']));
  withSharedOptions(withLimit(list)).action(listKeys);

  const create = keys
    .command('create')
    .description('create a key, and print it this once')
    .addOption(new Option('--role <role>', 'what it may do').choices(ROLES).makeOptionMandatory())
    .option('-a, --account <id>', 'its account, for the role "account"', id)
    .option('--name <name>', 'who or what it is for')
    .option('--expires <time>', 'when it stops working: 2026-01-15, or 90d for 90 days from now', futureTime);
  withSharedOptions(create).action(createKey);

  const revoke = keys
    .command('revoke')
    .description('stop keys for good, and the links that they made')
    .argument('<ids...>', "the keys' ids", ids);
  withSharedOptions(withYes(revoke)).action(revokeKeys);
}
