import type { Command } from 'commander';
import { withConnectionOptions } from '../connection.js';
import { withDryRun, withSharedOptions } from '../options.js';
import { listEventTypes, pullEventTypes, pushEventTypes } from './manage.js';

const FILE = `
The file is a JSON array of {"name", "description", "schema"?, "example"?, "enforce"?, "deprecated"?}.
Each type is checked before any is changed. One that the file lacks stays as it is.`;

export function addEventTypesCommands(program: Command): void {
  const types = program.command('event-types').description('list the event types, and keep them in a file');
  withSharedOptions(types.command('list').description('list the event types')).action(listEventTypes);

  const pull = types
    .command('pull')
    .description('write the event types as JSON, for "push" and "publish --check --catalogue"')
    .argument('[file]', 'standard output if absent');
  withConnectionOptions(pull).action(pullEventTypes);

  const push = types
    .command('push')
    .description("make the server's event types what a file says")
    .argument('<file>', 'as "pull" writes it')
    .option('--breaking', 'make changes even if they could break a receiver');
  withSharedOptions(withDryRun(push)).addHelpText('after', FILE).action(pushEventTypes);
}
