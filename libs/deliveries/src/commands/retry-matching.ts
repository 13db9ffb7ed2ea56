import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, type Append } from '#event-store';
import { Database, type Session } from '#platform';
import type { Delivery, DeliveryStatus } from '../domain/delivery.js';
import type { AttemptError } from '../domain/events.js';
import { wouldDuplicate, type Sibling } from '../domain/would-duplicate.js';
import { hasOrderedEndpoint, oldestFirst } from '../order/oldest-first.js';
import { loadDeliveries, type LockedDelivery } from '../store/load-deliveries.js';
import { matchAcrossAccounts } from '../store/match-across-accounts.js';
import { matchDeliveries, type DeliveryFilter } from '../store/match-deliveries.js';
import { pagesOf } from '../store/pages.js';
import { ownerOfEndpoint, requireOpenEndpoint } from './open-endpoint.js';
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

/** Without `accountId`, every account's deliveries. `origin` and `error` are those of the last attempt. */
export interface RetryScope extends Omit<DeliveryFilter, 'cursor' | 'accountId'> {
  accountId?: string;
  status: DeliveryStatus;
  origin?: string;
  error?: AttemptError;
}

/** Retries every delivery that matches, can be retried and would not arrive twice. Gives their number. */
export class RetryMatching extends Command<number> {
  constructor(
    readonly filter: RetryScope,
    readonly options: RetryOptions,
  ) {
    super();
  }
}

/** The one account that can match, if there is one. An endpoint that is named must be able to take a retry. */
async function accountOf(session: Session, { accountId, endpointId }: RetryScope): Promise<string | undefined> {
  if (!endpointId) return accountId;
  const owner = accountId ?? (await ownerOfEndpoint(session, endpointId));
  await requireOpenEndpoint(session, owner, endpointId);
  return owner;
}

function matches({ status, origin, lastError }: Delivery, scope: RetryScope): boolean {
  return status === scope.status && origin === (scope.origin ?? origin) && lastError === (scope.error ?? lastError);
}

/** Rows hold neither the origin nor the error, so these are taken from the events, and before anything is locked. */
async function narrow(session: Session, ids: string[], scope: RetryScope): Promise<string[]> {
  if (scope.origin === undefined && scope.error === undefined) return ids;
  return (await loadDeliveries(session, ids)).flatMap(({ delivery }) => (matches(delivery, scope) ? delivery.id : []));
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
    const accountId = await this.database.read((session) => accountOf(session, filter));
    const chosen = new Map<string, string>();
    const pages = pagesOf((cursor) =>
      accountId === undefined
        ? this.database.read((session) => matchAcrossAccounts(session, { ...filter, cursor }, CHUNK))
        : this.database.list((session) => matchDeliveries(session, { ...filter, accountId, cursor }, CHUNK)),
    );
    const inOrder = await this.database.read((session) => hasOrderedEndpoint(session, accountId));
    let count = 0;
    for await (const ids of inOrder ? oldestFirst(pages) : pages) {
      const wanted = await this.database.read((session) => narrow(session, ids, filter));
      if (wanted.length > 0) count += await this.store.write((tx) => this.retry(tx, command, wanted, chosen));
    }
    return count;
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
        matches(delivery, filter) && !delivery.retry && lease?.trigger !== 'manual' && !obstacle(delivery),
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
