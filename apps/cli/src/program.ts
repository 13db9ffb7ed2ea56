import { Command } from 'commander';
import { VERSION } from '#platform/pure';
import { addAuditCommands } from './audit/index.js';
import { addDeliveriesCommands } from './deliveries/command.js';
import { addDemoCommand } from './demo/command.js';
import { addListenCommand } from './listen/command.js';
import { addPublishCommand } from './publish/command.js';
import { addReencryptCommand } from './reencrypt.js';
import { addServeCommands } from './serve/command.js';

const EPILOGUE = `
Settings come from the environment, and from a .env file in the current folder.
Exit status: 0 on success, 1 on any failure, 2 on wrong usage.`;

/** Commands import the server, the database and Kafka inside their actions, so that the others start quickly. */
export function createProgram(): Command {
  const program = new Command('pdfrelay-webhooks')
    .description('Signed, retried and provable webhooks for pdfRelay.')
    .version(VERSION)
    .addHelpText('after', EPILOGUE)
    .exitOverride();

  addServeCommands(program);
  addDemoCommand(program);
  addPublishCommand(program);
  addListenCommand(program);
  addDeliveriesCommands(program);
  addAuditCommands(program);
  addReencryptCommand(program);
  return program;
}
