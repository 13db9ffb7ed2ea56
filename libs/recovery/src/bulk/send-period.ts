import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { endpointNotFound, findEndpoint, requireOpenAccount, type RoutingEndpoint } from '#accounts';
import { CHUNK, oldestFirst, pagesOf, requireOpenEndpoint, summariseDeliveries } from '#deliveries';
import { matchMessages, readStoredMessages, wants } from '#messages';
import { Database, type Session } from '#platform';
import type { JourneyKey, StoredJourney } from '../journeys.js';
import type { Count, ReplayRequest } from '../recovery.dto.js';
import { firstSending, recovery, replay, type Choice, type Remedy } from '../remedies.js';
import { Resender } from '../resender.js';

/**
 * Sends an endpoint the messages of a period that it lacks, even those from before it existed. `replay` makes new
 * deliveries and leaves what waits alone; `recover` retries where it can.
 */
export class SendPeriod extends Command<Count> {
  constructor(
    readonly how: 'replay' | 'recover',
    readonly accountId: string,
    readonly endpointId: string,
    readonly request: ReplayRequest,
    readonly actor: string,
  ) {
    super();
  }
}

async function readEndpoint(session: Session, command: SendPeriod): Promise<RoutingEndpoint> {
  const { how, accountId, endpointId, request } = command;
  if (how === 'replay') await requireOpenAccount(session, accountId);
  if (how === 'replay' || !request.dry_run) return requireOpenEndpoint(session, accountId, endpointId);
  const endpoint = await findEndpoint(session, accountId, endpointId);
  if (!endpoint) throw endpointNotFound(accountId, endpointId);
  return endpoint;
}

/** Most of a long period has arrived. Looking at rows first spares those messages their locks and their events. */
async function withoutSucceeded(session: Session, ids: string[], endpointId: string): Promise<JourneyKey[]> {
  const messages = await readStoredMessages(session, ids);
  const summaries = await summariseDeliveries(
    session,
    messages.flatMap(({ deliveryIds }) => deliveryIds),
  );
  return messages.flatMap(({ id: messageId, deliveryIds }) => {
    const newest = deliveryIds.map((id) => summaries.get(id)).findLast((one) => one?.endpointId === endpointId);
    return newest?.status === 'succeeded' ? [] : { messageId, endpointId };
  });
}

@CommandHandler(SendPeriod)
export class SendPeriodHandler implements ICommandHandler<SendPeriod> {
  constructor(
    private readonly database: Database,
    private readonly resender: Resender,
  ) {}

  async execute(command: SendPeriod): Promise<Count> {
    const endpoint = await this.database.read((session) => readEndpoint(session, command));
    const choose = ({ message }: StoredJourney): Choice<Remedy> => {
      const wouldGet = !message.ownUrl && wants(endpoint.eventTypes, message);
      if (command.how === 'replay') return wouldGet ? replay : () => null;
      return wouldGet ? (journey) => recovery(journey) ?? firstSending(journey) : recovery;
    };
    const selection = {
      chunks: () => this.chunks(command, endpoint),
      choose,
      countsDisabled: true,
      obeysFilters: true,
    };
    return this.resender.sendAll(selection, command.request, command.actor);
  }

  private async *chunks({ accountId, request }: SendPeriod, endpoint: RoutingEndpoint): AsyncGenerator<JourneyKey[]> {
    const filter = { accountId, since: request.since, until: request.until };
    const pages = pagesOf((cursor) =>
      this.database.list((session) => matchMessages(session, { ...filter, cursor }, CHUNK)),
    );
    for await (const ids of endpoint.ordered ? oldestFirst(pages) : pages) {
      yield await this.database.list((session) => withoutSucceeded(session, ids, endpoint.id));
    }
  }
}
