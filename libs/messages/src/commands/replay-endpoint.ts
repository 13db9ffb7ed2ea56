import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { requireOpenAccount } from '#accounts';
import { lockBodies, oldestFirst, pagesOf, requireOpenEndpoint } from '#deliveries';
import { EventStore, type Append } from '#event-store';
import { Database } from '#platform';
import { Tracing } from '#tracing';
import { findUnreceived } from '../store/find-unreceived.js';
import { matchMessages } from '../store/match-messages.js';
import { sendAgain } from './send-again.js';

const CHUNK = 500;

/** A new delivery for each message of a period that the endpoint would get today and is missing. Gives how many. */
export class ReplayEndpoint extends Command<number> {
  constructor(
    readonly accountId: string,
    readonly endpointId: string,
    readonly period: { since: Date; until?: Date },
    readonly options: { actor: string; dryRun: boolean },
  ) {
    super();
  }
}

@CommandHandler(ReplayEndpoint)
export class ReplayEndpointHandler implements ICommandHandler<ReplayEndpoint> {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
    private readonly tracing: Tracing,
  ) {}

  async execute(command: ReplayEndpoint): Promise<number> {
    const { accountId, endpointId, period } = command;
    const endpoint = await this.database.read(async (session) => {
      await requireOpenAccount(session, accountId);
      return requireOpenEndpoint(session, accountId, endpointId);
    });
    const filter = { accountId, events: endpoint.eventTypes ?? undefined, since: period.since, until: period.until };
    const pages = pagesOf((cursor) =>
      this.database.list((session) => matchMessages(session, { ...filter, cursor }, CHUNK)),
    );
    let count = 0;
    for await (const ids of endpoint.ordered ? oldestFirst(pages) : pages) {
      count += await this.store.write((tx) => this.replay(tx, command, ids));
    }
    return count;
  }

  /** The lock on the bodies also makes a second replay wait, and then see this one's deliveries. */
  private async replay(tx: Append, { accountId, endpointId, options }: ReplayEndpoint, ids: string[]): Promise<number> {
    const endpoint = await requireOpenEndpoint(tx, accountId, endpointId);
    const [digests, unreceived] = await Promise.all([lockBodies(tx, ids), findUnreceived(tx, endpoint, ids)]);
    const missed = unreceived.filter(({ id, due }) => !due && digests.has(id));
    if (!options.dryRun)
      await sendAgain(
        tx,
        missed,
        { accountId, actor: options.actor, endpoint, source: 'replay', digests },
        this.tracing,
      );
    return missed.length;
  }
}
