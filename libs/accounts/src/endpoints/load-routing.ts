import type { Append } from '#event-store';
import { arrayOf, fromUuid, type Cipher, type Session } from '#platform';
import { createAccounts } from '../accounts/account-rows.js';
import type { Filter } from '../filters/check-filter.js';
import { compileFilter, type Passes } from '../filters/compile-filter.js';

/** What routing needs to know of an endpoint. */
export interface RoutingEndpoint {
  id: string;
  eventTypes: string[] | null;
  filter: Passes | null;
  enabled: boolean;
  /** Its own pause. One that has run out counts until its end is recorded, about a second later. */
  paused: boolean;
  ordered: boolean;
  origin: string;
  urlSha256: string;
}

/** An account's endpoints, oldest first. They hold for as long as the account has this `routing_version`. */
export interface AccountRouting extends Array<RoutingEndpoint> {
  routingVersion: number;
  /** The pause of the whole account, which holds its endpoints and its messages' own URLs alike. */
  paused: boolean;
  closed: boolean;
}

type Row = { accountId: string; routingVersion: number; accountPaused: boolean; closed: boolean } & (
  (Omit<RoutingEndpoint, 'filter'> & { filter: Filter | null }) | { id: null }
);

const SELECT_ROUTING = `
  SELECT a.id AS "accountId", a.routing_version AS "routingVersion",
    a.paused AS "accountPaused", a.closed_at IS NOT NULL AS closed,
    e.id, e.event_types AS "eventTypes", e.filter, e.enabled, e.paused, e.ordered, e.origin, e.url_sha256 AS "urlSha256"
  FROM accounts a
  LEFT JOIN LATERAL (SELECT * FROM endpoints WHERE account_id = a.id AND deleted_at IS NULL ORDER BY id) e ON true
  WHERE a.id = ANY ($1::text[])
  ORDER BY e.id`;

/**
 * Each account's routing. Accounts that are new are created in the name of the actor that `accounts`
 * gives for them. When none is, this is one statement and takes no lock.
 */
export async function loadRouting(
  tx: Append,
  accounts: ReadonlyMap<string, string>,
  cipher: Cipher,
): Promise<Map<string, AccountRouting>> {
  const routing = await selectRouting(tx, [...accounts.keys()]);
  if (routing.size === accounts.size) return routing;
  const missing = [...accounts].filter(([id]) => !routing.has(id)).map(([id, actor]) => ({ id, actor }));
  await createAccounts(tx, missing, cipher);
  // Another transaction may have won the race to create one, and given it endpoints since.
  return selectRouting(tx, [...accounts.keys()]);
}

async function selectRouting(session: Session, accountIds: string[]): Promise<Map<string, AccountRouting>> {
  const values = [arrayOf('text', accountIds)];
  const routing = new Map<string, AccountRouting>();
  for (const row of await session.query<Row>({ name: 'load-routing', text: SELECT_ROUTING, values })) {
    const { routingVersion, accountPaused, closed } = row;
    const endpoints =
      routing.get(row.accountId) ??
      Object.assign(new Array<RoutingEndpoint>(), { routingVersion, paused: accountPaused, closed });
    routing.set(row.accountId, endpoints);
    if (row.id === null) continue;
    const { eventTypes, enabled, paused, ordered, origin, urlSha256 } = row;
    const filter = row.filter && (await compileFilter(row.filter));
    endpoints.push({ id: fromUuid('ep', row.id), eventTypes, filter, enabled, paused, ordered, origin, urlSha256 });
  }
  return routing;
}

/** Null for an id that is malformed, unknown or another account's. */
export async function findEndpoint(session: Session, accountId: string, id: string): Promise<RoutingEndpoint | null> {
  return (await selectRouting(session, [accountId])).get(accountId)?.find((endpoint) => endpoint.id === id) ?? null;
}
