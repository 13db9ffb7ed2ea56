import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { requireAccount } from '#accounts';
import {
  hasOrderedEndpoint,
  laneOf,
  loadDeliveries,
  matchAcrossAccounts,
  matchDeliveries,
  oldestFirst,
  ownerOfEndpoint,
  requireOpenEndpoint,
  type Delivery,
} from '#deliveries';
import { CHUNK, pagesOf } from '#event-store';
import { requireEventTypes } from '#event-types';
import { findFailingLanes } from '#health';
import { checkPeriod, CommandOf, Database, type Session } from '#platform';
import { textOf, type JourneyKey } from '../journeys.js';
import type { Count, CrossAccountRetryFilter } from '../recovery.dto.js';
import { bulkRetry } from '../remedies.js';
import { Resender } from '../resender.js';

/** Retries every delivery that matches, of one account or of all, unless its message would then arrive twice. */
export class RetryMatching extends CommandOf<
  { accountId?: string; filter: CrossAccountRetryFilter; actor: string },
  Count
>() {}

/** The one account that can match, if there is one. An endpoint that is named must be able to take a retry. */
async function accountOf(session: Session, { accountId, filter }: RetryMatching): Promise<string | undefined> {
  if (accountId) await requireAccount(session, accountId);
  if (!filter.endpoint_id) return accountId;
  const owner = accountId ?? (await ownerOfEndpoint(session, filter.endpoint_id));
  await requireOpenEndpoint(session, owner, filter.endpoint_id);
  return owner;
}

/** The part of the filter that differs between one message's deliveries to a destination, or that rows do not hold. */
async function matcherOf(session: Session, filter: CrossAccountRetryFilter): Promise<(delivery: Delivery) => boolean> {
  const { since, until, origin, error, status_code: statusCode } = filter;
  const lanes = filter.by_destination ? await findFailingLanes(session, filter) : null;
  return (delivery) => {
    if ((since && delivery.createdAt < since) || (until && delivery.createdAt >= until)) return false;
    if (lanes) return lanes.has(laneOf(delivery));
    const { lastError, lastStatusCode } = delivery;
    return (
      delivery.origin === (origin ?? delivery.origin) &&
      lastError === (error ?? lastError) &&
      lastStatusCode === (statusCode ?? lastStatusCode)
    );
  };
}

@CommandHandler(RetryMatching)
export class RetryMatchingHandler implements ICommandHandler<RetryMatching> {
  constructor(
    private readonly database: Database,
    private readonly resender: Resender,
  ) {}

  async execute(command: RetryMatching): Promise<Count> {
    const { filter, actor } = command;
    checkPeriod(filter);
    const accountId = await this.database.read((session) => accountOf(session, command));
    await this.database.read((session) => requireEventTypes(session, 'event', filter.event));
    const matches = await this.database.read((session) => matcherOf(session, filter));
    const choice = bulkRetry(filter.status, matches);
    return this.resender.sendAll(
      { chunks: () => this.chunks(accountId, filter, matches), choose: () => choice },
      filter,
      actor,
    );
  }

  private async *chunks(
    accountId: string | undefined,
    filter: CrossAccountRetryFilter,
    matches: (delivery: Delivery) => boolean,
  ): AsyncGenerator<JourneyKey[]> {
    const { database } = this;
    const ofAccount = accountId && { ...filter, accountId, endpointId: filter.endpoint_id };
    const pages = pagesOf((cursor) =>
      ofAccount
        ? database.list((session) => matchDeliveries(session, { ...ofAccount, cursor }, CHUNK))
        : database.read((session) => matchAcrossAccounts(session, { ...filter, cursor }, CHUNK)),
    );
    const inOrder = await database.read((session) => hasOrderedEndpoint(session, accountId));
    // Several deliveries of a message to one endpoint may match, and the message must be met only once.
    const met = new Set<string>();
    const isFirstMet = (delivery: Delivery): boolean => {
      const before = met.size;
      return met.add(textOf(delivery)).size > before;
    };
    for await (const ids of inOrder ? oldestFirst(pages) : pages) {
      const histories = await database.list((session) => loadDeliveries(session, ids));
      yield histories.map(({ delivery }) => delivery).filter((delivery) => matches(delivery) && isFirstMet(delivery));
    }
  }
}
