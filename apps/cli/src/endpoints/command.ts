import { Option, type Command } from 'commander';
import { eventType, id, seconds, time } from '../arguments.js';
import { UsageFailure } from '../failure.js';
import { withYes } from '../confirm.js';
import { withAccountOptions, withDryRun } from '../options.js';
import { withUntil } from '../pause.js';
import { withCredentialRemoval, withCredentials } from './credentials.js';
import { withFields, withSwitchesOff } from './fields.js';
import { createEndpoint, deleteEndpoint, listEndpoints, showEndpoint, updateEndpoint } from './manage.js';
import { rotateEndpointSecret, showEndpointSecret } from './secret.js';
import { pauseEndpoint, recoverEndpoint, replayEndpoint, resumeEndpoint, testEndpoint } from './sending.js';
import { previewEndpoint, withShaping } from './shaping.js';

const SINCE = 'messages recorded from then on: 2025-01-15, 2025-01-15T10:30:00Z, or 2h for two hours ago';

/** `--url` names the server, here as everywhere. Taken for the endpoint's URL, it would send the API key to a customer. */
function refuseReceiverAsServer(command: Command): void {
  if (command.getOptionValueSource('url') !== 'cli') return;
  const { url = '', newUrl } = command.opts<{ url?: string; newUrl?: string }>();
  const hasPath = URL.canParse(url) && new URL(url).pathname !== '/';
  if (newUrl !== undefined || !(hasPath || process.env.PDFRELAY_URL)) return;
  throw new UsageFailure(
    "--url names the server. Give the endpoint's URL with --new-url, or the server's in PDFRELAY_URL alone.",
  );
}

export function addEndpointsCommands(program: Command): void {
  const endpoints = program.command('endpoints').description('manage, pause, replay and recover endpoints');
  const onEndpoint = (name: string, description: string): Command =>
    endpoints.command(name).description(description).argument('<id>', "the endpoint's id", id);

  withAccountOptions(endpoints.command('list').description("list an account's endpoints")).action(listEndpoints);
  withAccountOptions(onEndpoint('show', 'show an endpoint')).action(showEndpoint);

  const create = endpoints.command('create').description('add an endpoint').argument('<url>', 'where to send requests');
  withAccountOptions(withCredentials(withFields(create))).action(createEndpoint);

  const update = withSwitchesOff(withFields(onEndpoint('update', 'change an endpoint')))
    .option('--enable', 'route messages to it again')
    .option('--no-filter', 'remove its filter')
    .option('--no-template', 'remove its template')
    .option('--new-url <url>', 'where to send requests, retries included')
    .addOption(new Option('--no-headers', 'remove its extra headers').conflicts('header'));
  withAccountOptions(withCredentialRemoval(withCredentials(update)))
    .hook('preAction', refuseReceiverAsServer)
    .action(updateEndpoint);

  const preview = endpoints.command('preview').description("try a filter or a template on an account's last messages");
  withAccountOptions(withShaping(preview)).action(previewEndpoint);

  withAccountOptions(onEndpoint('secret', 'print its own signing secret; history records the read')).action(
    showEndpointSecret,
  );
  const rotate = onEndpoint('rotate-secret', 'give it a new secret of its own, and print that').option(
    '--overlap <duration>',
    'how long the old secret signs too, such as 2h or 0; a day unless given',
    seconds,
  );
  withAccountOptions(rotate).action(rotateEndpointSecret);

  withAccountOptions(withYes(onEndpoint('delete', 'delete an endpoint, and cancel what is due'))).action(
    deleteEndpoint,
  );

  const test = onEndpoint('test', 'send a signed sample').addOption(
    new Option('--event <type>', 'the type of the sample').argParser(eventType),
  );
  withAccountOptions(test).action(testEndpoint);

  withAccountOptions(withUntil(onEndpoint('pause', 'hold its deliveries, using up no retry'))).action(pauseEndpoint);
  withAccountOptions(onEndpoint('resume', 'send what a pause has held')).action(resumeEndpoint);

  const replay = onEndpoint('replay', 'send the messages of a period that it has not received')
    .requiredOption('--since <time>', SINCE, time)
    .option('--until <time>', 'messages recorded before then', time);
  withAccountOptions(withDryRun(replay)).action(replayEndpoint);

  const recover = onEndpoint('recover', 'send what waits for it or is owed to it').option(
    '--since <time>',
    `instead, all that it lacks of the ${SINCE}`,
    time,
  );
  withAccountOptions(withDryRun(recover)).action(recoverEndpoint);
}
