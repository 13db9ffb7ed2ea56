import { paginate, type Account } from '#client/rest';
import { connect } from '../connection.js';
import { endpointsTable } from '../endpoints/describe.js';
import { pageSize, printList, type Layout, type ListOptions } from '../listing.js';
import { printResult, type SharedOptions } from '../options.js';
import { describePause } from '../pause.js';
import { printSecret } from '../print-secret.js';
import { failingTable } from '../status/failing.js';
import { facts, section, shortTime } from '../table.js';
import { note, print, printable, printableJson } from '../terminal.js';

const LAYOUT: Layout<Account> = {
  headings: ['ID', 'CREATED', 'STATE', 'RETENTION', 'NAME'],
  row: (account) => [
    account.id,
    shortTime(account.created_at),
    stateOf(account),
    account.payload_retention,
    account.name,
  ],
  none: 'No account matches.',
};

export async function listAccounts(q: string | undefined, options: SharedOptions & ListOptions): Promise<void> {
  const client = connect(options);
  const accounts = paginate((cursor) => client.listAccounts({ q, cursor, limit: pageSize(options) }));
  await printList(accounts, LAYOUT, options);
}

export async function showAccount(id: string, options: SharedOptions): Promise<void> {
  const client = connect(options);
  const [account, { data: endpoints }, { data: failing }] = await Promise.all([
    client.getAccount(id),
    client.listEndpoints(id),
    client.listFailingDestinations(id),
  ]);
  if (options.json) return print(printableJson({ ...account, endpoints, failing_destinations: failing }, 2));
  const parts = [
    describeAccount(account),
    section('Endpoints', endpoints.length > 0 ? endpointsTable(endpoints) : 'None.'),
    section('Failing', failing.length > 0 ? failingTable(failing) : 'Nothing.'),
  ];
  await print(parts.join('\n\n'));
}

export async function showSecret(id: string, options: SharedOptions): Promise<void> {
  await printSecret(await connect(options).getSecret(id), options);
}

export async function showPublicKey(id: string, options: SharedOptions): Promise<void> {
  const keys = await connect(options).getPublicKey(id);
  if (keys.previous_expires_at && !options.json) {
    note(`The previous key also verifies until ${shortTime(keys.previous_expires_at)}. --json has both.`);
  }
  await printResult(options, keys, printable(keys.public_key));
}

export function describeAccount(account: Account): string {
  return facts([
    ['Account', account.id],
    ['Name', account.name],
    ['State', stateOf(account)],
    ['Payload retention', account.payload_retention ?? "the installation's"],
    ['Alert mails', account.alert_emails?.join(', ') || null],
    ['Public-key signatures', account.public_key_signatures ? 'on' : null],
    ['Old secret signs until', shortTime(account.previous_secret_expires_at)],
    ['Created', shortTime(account.created_at)],
    ['Closed', shortTime(account.closed_at)],
    ['Erased', account.closed_at && (shortTime(account.erased_at) ?? 'not all of it yet')],
  ]);
}

function stateOf(account: Account): string {
  return account.closed_at ? 'closed' : (describePause(account) ?? 'active');
}
