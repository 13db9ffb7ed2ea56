import { Option, type Command } from 'commander';
import { ATTEMPT_ERRORS, paginate, type AttemptError, type FailingDestination } from '#client/rest';
import { id, time } from '../arguments.js';
import { connect } from '../connection.js';
import { pageSize, withLimit, type ListOptions } from '../listing.js';
import { withSharedOptions, type SharedOptions } from '../options.js';
import { section } from '../table.js';
import { note, print, printableJson } from '../terminal.js';
import { describeOverview } from './describe-overview.js';
import { failingTable, groupsTable } from './failing.js';

interface StatusOptions extends SharedOptions, ListOptions {
  since?: string;
  origin?: string;
  error?: AttemptError;
}

export function addStatusCommand(program: Command): void {
  const status = program
    .command('status')
    .description('show the whole installation, and who is failing')
    .option('--since <time>', 'count traffic from then on: 2025-01-15, or 2h for two hours ago (default: 24h)', time)
    .option('--origin <origin>', 'list only the failing destinations at this scheme, host and port', id)
    .addOption(new Option('--error <cause>', 'list only those whose last attempt failed so').choices(ATTEMPT_ERRORS));
  withSharedOptions(withLimit(status, 10)).action(showStatus);
}

async function showStatus(options: StatusOptions): Promise<void> {
  const client = connect(options);
  const { since, origin, error } = options;
  const limit = options.all ? Infinity : options.limit;
  const query = { origin, error, limit: pageSize(options) };
  const destinations = paginate((cursor) => client.listAllFailingDestinations({ ...query, cursor }));
  const [overview, found] = await Promise.all([client.getOverview({ since }), take(destinations, limit + 1)]);
  const failing = found.slice(0, limit);

  if (options.json) await print(printableJson({ ...overview, failing_destinations: failing }, 2));
  else {
    const { groups } = overview.failing;
    const filtered = (origin ?? error) !== undefined;
    const parts = [describeOverview(overview)];
    // With one destination in each group, the groups would only repeat the list.
    if (!filtered && groups.some(({ destinations }) => destinations > 1)) {
      parts.push(section('Failing, by origin and cause', groupsTable(groups)));
    }
    if (filtered || failing.length > 0) {
      parts.push(
        section('Failing, the most waiting first', failing.length > 0 ? failingTable(failing) : 'None matches.'),
      );
    }
    await print(parts.join('\n\n'));
  }
  if (found.length > limit) note(`These are the first ${limit}. For more, use --limit or --all.`);
}

async function take(items: AsyncIterable<FailingDestination>, count: number): Promise<FailingDestination[]> {
  const taken: FailingDestination[] = [];
  for await (const item of items) if (taken.push(item) === count) break;
  return taken;
}
