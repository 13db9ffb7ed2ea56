import { Injectable } from '@nestjs/common';
import { Handovers } from '#deliveries';
import { EventStore, type Append } from '#event-store';
import { assumeRevision, TypeCache } from '#event-types';
import type { Arrival } from './draft.js';
import { MessageWriter, type Outcome } from './message-writer.js';
import { OwnUrls } from './own-urls.js';
import { recordArrivals } from './record-arrivals.js';
import { RoutingCache } from './routing-cache.js';

/** Duplicates tend to come in runs, as when Kafka delivers records again. */
const CAREFUL_FOR_MS = 500;

/** The outcome of an arrival that must be judged again, because the event types have changed since. */
export const OUT_OF_DATE: Outcome = { status: 'rejected', errors: [] };

function revisionsOf(arrivals: readonly Arrival[]): string[] {
  const revisions = new Set<string>();
  for (const { typesRevision } of arrivals) if (typesRevision !== undefined) revisions.add(typesRevision);
  return [...revisions];
}

function accountsOf(arrivals: readonly Arrival[]): Map<string, string> {
  return new Map(arrivals.map(({ message, actor }) => [message.accountId, actor]));
}

/** Records valid messages, and gives the outcome of each. */
@Injectable()
export class Intake {
  private carefulUntil = 0;

  constructor(
    private readonly store: EventStore,
    private readonly routing: RoutingCache,
    private readonly ownUrls: OwnUrls,
    private readonly handovers: Handovers,
    private readonly types: TypeCache,
  ) {}

  /** In one transaction. */
  async record(arrivals: Arrival[]): Promise<Outcome[]> {
    const recorded = performance.now() < this.carefulUntil ? null : await this.recordOptimistically(arrivals);
    return recorded ?? this.store.write((tx) => this.recordCurrent(tx, arrivals));
  }

  private async recordCurrent(tx: Append, arrivals: Arrival[]): Promise<Outcome[]> {
    const { revision } = (await this.types.current(tx)).catalogue;
    const isCurrent = ({ typesRevision = revision }: Arrival): boolean => typesRevision === revision;
    const current = arrivals.filter(isCurrent);
    const outcomes = current.length === 0 ? [] : (await this.recordIn(tx, current)).reverse();
    return arrivals.map((arrival) => (isCurrent(arrival) && outcomes.pop()) || OUT_OF_DATE);
  }

  /** In the caller's transaction. It reads the routing and looks for duplicates first, so it cannot be wrong. */
  async recordIn(tx: Append, arrivals: Arrival[]): Promise<Outcome[]> {
    const routing = await this.routing.load(tx, accountsOf(arrivals));
    return recordArrivals(tx, arrivals, { routing, ownUrls: this.ownUrls, writer: new MessageWriter(tx) });
  }

  /**
   * Takes every message to be new and the cached routing and event types to be current, which makes the whole transaction one round
   * trip, and lets the dispatcher send from memory. Gives null, with nothing written, if that was wrong.
   */
  private async recordOptimistically(arrivals: Arrival[]): Promise<Outcome[] | null> {
    const handover = this.handovers.begin();
    try {
      const recorded = await this.store.writeOptimistically(async (tx) => {
        for (const revision of revisionsOf(arrivals)) tx.send(assumeRevision(revision));
        const routing = await this.routing.assume(tx, accountsOf(arrivals));
        const writer = new MessageWriter(tx, { assumeNew: true, handover });
        return recordArrivals(tx, arrivals, { routing, ownUrls: this.ownUrls, writer });
      });
      if (recorded) handover?.start();
      else this.carefulUntil = performance.now() + CAREFUL_FOR_MS;
      return recorded;
    } finally {
      handover?.releaseRest();
    }
  }
}
