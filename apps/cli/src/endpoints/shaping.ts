import { Option, type Command } from 'commander';
import type { Endpoint, EndpointChanges } from '#client/rest';
import { connect } from '../connection.js';
import { UsageFailure } from '../failure.js';
import { requireAccount } from '../find-account.js';
import { printResult, type AccountOptions } from '../options.js';
import { table } from '../table.js';
import { note } from '../terminal.js';
import { readOption } from './credentials.js';

/** Held to the API's list by its type. Importing the sender's would slow the start of every command. */
const TYPES: Record<Endpoint['type'], true> = { webhook: true, slack: true, teams: true, sqs: true, s3: true };

/** `filter` and `template` are false after their `--no-` option. */
export interface ShapingOptions {
  filter?: string | false;
  type?: Endpoint['type'];
  template?: string | false;
}

export function withShaping(command: Command): Command {
  return command
    .option('--filter <json>', `send it only what passes, such as '{"data.pages": {"$gt": 100}}'; or @file`)
    .addOption(new Option('--type <type>', 'the kind of destination').choices(Object.keys(TYPES)))
    .option('--template <json>', `the body to send, such as '{"text": "{{data.job_id}} is ready"}'; or @file`);
}

export function shapingOf({ filter, type, template }: ShapingOptions): Pick<EndpointChanges, keyof ShapingOptions> {
  return { filter: jsonOf('--filter', filter), type, template: jsonOf('--template', template) };
}

/** The server checks the value. An error quotes none of it, since a template may hold private text. */
function jsonOf(option: string, given: string | false | undefined): Record<string, unknown> | null | undefined {
  if (typeof given !== 'string') return given === false ? null : undefined;
  const text = given.startsWith('@') ? readOption(option, given.slice(1)) : given;
  try {
    return JSON.parse(text ?? '') as Record<string, unknown>;
  } catch {
    throw new UsageFailure(
      `${option} must be JSON, in single quotes so that the shell leaves it alone, or @ and a file's name.`,
    );
  }
}

export async function previewEndpoint(options: AccountOptions & ShapingOptions): Promise<void> {
  const settings = shapingOf(options);
  const client = connect(options);
  const preview = await client.previewEndpoint(await requireAccount(client, options.account), settings);
  if (preview.source === 'examples') note('The account has no message to try, so these are examples.');
  const rows = preview.data.map(({ message_id, event, passes, body, error }) => [
    message_id ?? '-',
    event,
    error === null ? (passes ? JSON.stringify(body) : '(filtered)') : `(fails: ${error})`,
  ]);
  await printResult(options, preview, table(['MESSAGE', 'EVENT', 'SENT'], rows));
}
