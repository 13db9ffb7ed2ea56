import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ItemCall } from '#access';
import {
  endpointNotFound,
  findEndpoint,
  requireOpenAccount,
  type EndpointEvent,
  type RoutingEndpoint,
} from '#accounts';
import { oldestFirst, readPayload, requireOpenEndpoint, summariseDeliveries } from '#deliveries';
import { CHUNK, pagesOf, readStreams } from '#event-store';
import { SERVICE_PREFIX } from '#event-types/pure';
import { matchMessages, readStoredMessages, wants, type StoredMessage } from '#messages';
import { CommandOf, Database, type Session } from '#platform';
import type { JourneyKey, StoredJourney } from '../journeys.js';
import { refuseRefiltered } from '../obey-filters.js';
import type { Count, ReplayRequest } from '../recovery.dto.js';
import { firstSending, recovery, replay, type Choice, type Remedy } from '../remedies.js';
import { Resender } from '../resender.js';

/**
 * Sends an endpoint the messages of a period that it lacks, even those from before it existed. `replay` makes new
 * deliveries and leaves what waits alone; `recover` retries where it can.
 */
export class SendPeriod extends CommandOf<ItemCall & { how: 'replay' | 'recover'; request: ReplayRequest }, Count>() {}

async function readEndpoint(session: Session, command: SendPeriod): Promise<RoutingEndpoint> {
  const { how, accountId, id: endpointId, request } = command;
  if (how === 'replay') await requireOpenAccount(session, accountId);
  if (how === 'replay' || !request.dry_run) return requireOpenEndpoint(session, accountId, endpointId);
  const endpoint = await findEndpoint(session, accountId, endpointId);
  if (!endpoint) throw endpointNotFound(accountId, endpointId);
  return endpoint;
}

/** The endpoint's `event_types` at that time. */
async function readTypesAt(session: Session, endpointId: string, time: Date): Promise<string[] | null> {
  const lists = (await readStreams<EndpointEvent>(session, [endpointId])).flatMap(({ occurredAt, data }) =>
    occurredAt <= time && 'event_types' in data ? [data.event_types] : [],
  );
  return lists.at(-1) ?? null;
}

/** An endpoint is never told of its own health. */
async function isAlertAbout(session: Session, { id, event }: StoredMessage, endpointId: string): Promise<boolean> {
  if (!event.startsWith(SERVICE_PREFIX)) return false;
  const alert = (await readPayload(session, id)) as { data: { endpoint_id: string | null } } | null;
  return alert?.data.endpoint_id === endpointId;
}

/** Most of a long period has arrived. Looking at rows first spares those messages their locks and their events. */
async function findCandidates(session: Session, ids: string[], endpointId: string): Promise<JourneyKey[]> {
  const messages: StoredMessage[] = [];
  for (const message of await readStoredMessages(session, ids)) {
    if (!(await isAlertAbout(session, message, endpointId))) messages.push(message);
  }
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
    const { as_of: asOf } = command.request;
    if (asOf) await this.database.read((session) => refuseRefiltered(session, [{ endpointId: endpoint.id }], asOf));
    const typesCounted = asOf
      ? await this.database.read((session) => readTypesAt(session, endpoint.id, asOf))
      : endpoint.eventTypes;
    const choose = ({ message }: StoredJourney): Choice<Remedy> => {
      const wouldGet = !message.ownUrl && wants(endpoint.eventTypes, message) && wants(typesCounted, message);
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
      yield await this.database.list((session) => findCandidates(session, ids, endpoint.id));
    }
  }
}
