import type { FailingDestination, FailingGroup } from '#client/rest';
import { shortTime, table } from '../table.js';

export function failingTable(destinations: readonly FailingDestination[]): string {
  return table(
    ['ACCOUNT', 'ENDPOINT', 'SINCE', 'CAUSE', 'WAITING', 'ORIGIN'],
    destinations.map((destination) => [
      destination.account_id,
      destination.endpoint_id ?? 'webhook_url',
      shortTime(destination.failing_since),
      causeOf(destination.last_error, destination.last_status_code),
      destination.waiting.toLocaleString('en'),
      destination.origin,
    ]),
  );
}

export function groupsTable(groups: readonly FailingGroup[]): string {
  return table(
    ['ACCOUNTS', 'SINCE', 'CAUSE', 'WAITING', 'ORIGIN'],
    groups.map((group) => [
      group.accounts.toLocaleString('en'),
      shortTime(group.failing_since),
      causeOf(group.last_error, group.last_status_code),
      group.waiting.toLocaleString('en') + (group.waiting_capped ? '+' : ''),
      group.origin,
    ]),
  );
}

function causeOf(error: string, statusCode: number | null): string {
  return statusCode === null ? error : `${error} ${statusCode}`;
}
