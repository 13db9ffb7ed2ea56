import { Command } from 'commander';

/** Commands import the server, the database and Kafka inside their actions, so that the others start quickly. */
export function createProgram(): Command {
  const program = new Command('pdfrelay-webhooks')
    .description('Signed, retried and provable webhooks for pdfRelay.')
    .exitOverride();
  return program;
}
