import { Command } from 'commander';
import { VERSION } from '#platform/pure';
import { addAccountsCommands } from './accounts/command.js';
import { addArchiveCommand } from './archive/command.js';
import { addAuditCommands } from './audit/index.js';
import { addBatchesCommands } from './batches/command.js';
import { addDeliveriesCommands } from './deliveries/command.js';
import { addDemoCommand } from './demo/command.js';
import { addEndpointsCommands } from './endpoints/command.js';
import { addEventTypesCommands } from './event-types/command.js';
import { addKeysCommands } from './keys/command.js';
import { addListenCommand } from './listen/command.js';
import { addPublishCommand } from './publish/command.js';
import { addReceiptCommands } from './receipt/command.js';
import { addReencryptCommand } from './reencrypt.js';
import { addRejectedCommands } from './rejected/command.js';
import { addRestoredCommand } from './restored/command.js';
import { addServeCommands } from './serve/command.js';
import { addStatusCommand } from './status/command.js';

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
  addEventTypesCommands(program);
  addListenCommand(program);
  addStatusCommand(program);
  addAccountsCommands(program);
  addEndpointsCommands(program);
  addKeysCommands(program);
  addDeliveriesCommands(program);
  addBatchesCommands(program);
  addRejectedCommands(program);
  addAuditCommands(program);
  addReceiptCommands(program);
  addArchiveCommand(program);
  addReencryptCommand(program);
  addRestoredCommand(program);
  return program;
}
