import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { LRUCache } from 'lru-cache';
import { ACCOUNTS, loadRouting, type AccountRouting } from '#accounts';
import { assume, DatabaseWentBack, type Append } from '#event-store';
import { bulk, Cipher } from '#platform';

/** By account id. */
export type Routing = Map<string, AccountRouting>;

const assumeVersions = bulk(
  'assume-routing',
  { id: 'text', routing_version: 'int' },
  ({ rows }) => `
    SELECT ${assume(
      `bool_and((SELECT routing_version FROM ${ACCOUNTS} AS a WHERE a.id = r.id) IS NOT DISTINCT FROM r.routing_version)`,
      'these accounts have these endpoints',
    )} FROM ${rows}`,
);

/** Accounts' endpoints as intake last read them. `load` and `assume` take the actor for each account, in case it is new. */
@EventsHandler(DatabaseWentBack)
export class RoutingCache implements IEventHandler<DatabaseWentBack> {
  private readonly known = new LRUCache<string, AccountRouting>({ max: 20_000 });

  constructor(private readonly cipher: Cipher) {}

  /** `assume` would notice each routing that was lost, since versions are random, but at the price of a failed transaction. */
  handle(): void {
    this.known.clear();
  }

  async load(tx: Append, accounts: ReadonlyMap<string, string>): Promise<Routing> {
    tx.locking('accounts');
    const routing = await loadRouting(tx, accounts, this.cipher);
    for (const [id, endpoints] of routing) this.known.set(id, endpoints);
    return routing;
  }

  /** Reads only what is not cached. The transaction fails if an endpoint of the others has changed. */
  async assume(tx: Append, accounts: ReadonlyMap<string, string>): Promise<Routing> {
    const routing: Routing = new Map();
    const unknown = new Map<string, string>();
    for (const [id, actor] of accounts) {
      const endpoints = this.known.get(id);
      if (endpoints) routing.set(id, endpoints);
      else unknown.set(id, actor);
    }
    const versions = [...routing].map(([id, { routingVersion }]) => ({ id, routing_version: routingVersion }));
    if (versions.length > 0) tx.send(assumeVersions(versions));
    return unknown.size === 0 ? routing : new Map([...routing, ...(await this.load(tx, unknown))]);
  }
}
