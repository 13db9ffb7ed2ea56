import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, type Append } from '#event-store';
import { Database, type Session } from '#platform';
import type { Delivery, DeliveryStatus } from '../domain/delivery.js';
import { wouldDuplicate, type Sibling } from '../domain/would-duplicate.js';
import { loadDeliveries, type LockedDelivery } from '../store/load-deliveries.js';
import { matchDeliveries, type DeliveryFilter } from '../store/match-deliveries.js';
import { requireOpenEndpoint } from './open-endpoint.js';
import { lockForRetry, requestRetries } from './retry-deliveries.js';

const CHUNK = 500;

export interface RetryOptions {
  actor: string;
  /** Only count. */
  dryRun: boolean;
  /**
   * The ids of the deliveries of these messages that share their endpoint with another of the same message.
   * The caller supplies it, because only the messages lib knows all the deliveries of a message.
   */
  findRepeated: (session: Session, messageIds: readonly string[]) => Promise<string[]>;
}

/** Retries every delivery that matches, can be retried and would not arrive twice. Gives their number. */
export class RetryMatching extends Command<number> {
  constructor(
    readonly filter: Omit<DeliveryFilter, 'cursor'> & { status: DeliveryStatus },
    readonly options: RetryOptions,
  ) {
    super();
  }
}

function messageAndEndpoint({ messageId, endpointId }: Delivery): string {
  return `${messageId} ${endpointId}`;
}

@CommandHandler(RetryMatching)
export class RetryMatchingHandler implements ICommandHandler<RetryMatching> {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
  ) {}

  /** The cursor only moves on, so a delivery that fails again meanwhile is not met a second time. */
  async execute(command: RetryMatching): Promise<number> {
    const { filter } = command;
    const { accountId, endpointId } = filter;
    if (endpointId) await this.database.read((session) => requireOpenEndpoint(session, accountId, endpointId));
    const chosen = new Map<string, string>();
    let count = 0;
    let cursor: string | undefined;
    for (;;) {
      const ids = await this.database.read((session) => matchDeliveries(session, { ...filter, cursor }, CHUNK));
      if (ids.length === 0) return count;
      count += await this.store.write((tx) => this.retry(tx, command, ids, chosen));
      cursor = ids.at(-1);
    }
  }

  /** Where a message has several deliveries to one endpoint, `chosen` remembers the one that this call retries. */
  private async retry(
    tx: Append,
    { filter, options }: RetryMatching,
    ids: readonly string[],
    chosen: Map<string, string>,
  ): Promise<number> {
    const { deliveries, obstacle } = await lockForRetry(tx, ids);
    const candidates = deliveries.filter(
      ({ delivery, lease }) =>
        delivery.status === filter.status && !delivery.retry && lease?.trigger !== 'manual' && !obstacle(delivery),
    );
    const repeated = await readRepeated(tx, candidates, options);
    const wanted = candidates.filter(({ delivery }) => {
      const key = messageAndEndpoint(delivery);
      const siblings = repeated.get(key)?.filter((other) => other.delivery.id !== delivery.id);
      if (!siblings) return true;
      if (wouldDuplicate(delivery, siblings)) return false;
      if (!chosen.has(key)) chosen.set(key, delivery.id);
      return chosen.get(key) === delivery.id;
    });
    if (!options.dryRun) requestRetries(tx, wanted, options.actor);
    return wanted.length;
  }
}

async function readRepeated(
  session: Session,
  candidates: readonly LockedDelivery[],
  { findRepeated }: RetryOptions,
): Promise<Map<string, Sibling[]>> {
  const messageIds = candidates.map(({ delivery }) => delivery.messageId);
  const groups = new Map<string, Sibling[]>();
  for (const history of await loadDeliveries(session, await findRepeated(session, messageIds))) {
    const key = messageAndEndpoint(history.delivery);
    groups.set(key, [...(groups.get(key) ?? []), history]);
  }
  return groups;
}
