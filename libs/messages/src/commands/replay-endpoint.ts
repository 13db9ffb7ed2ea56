import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { DELIVERIES, lockBodies, requireOpenEndpoint } from '#deliveries';
import { EventStore, type Append } from '#event-store';
import { arrayOf, Database, toUuid } from '#platform';
import { wants } from '../domain/route.js';
import { matchMessages } from '../store/match-messages.js';
import { ALL_DELIVERY_IDS } from '../store/message-rows.js';
import { sendAgain, SENT_AGAIN_COLUMNS, type StoredMessage } from './send-again.js';

const CHUNK = 500;

/** A new delivery for each message of a period that the endpoint would get today and is missing. Gives how many. */
export class ReplayEndpoint extends Command<number> {
  constructor(
    readonly accountId: string,
    readonly endpointId: string,
    readonly period: { since: Date; until?: Date },
    readonly actor: string,
  ) {
    super();
  }
}

const FIND_MISSED = `
  SELECT ${SENT_AGAIN_COLUMNS}, item_events FROM messages AS m
  WHERE id = ANY($1::uuid[]) AND NOT own_url AND NOT test AND (
    SELECT bool_or(endpoint_id = $2 AND (status = 'succeeded' OR due))
    FROM ${DELIVERIES} AS d WHERE id = ANY(${ALL_DELIVERY_IDS})
  ) IS NOT TRUE
  ORDER BY id`;

@CommandHandler(ReplayEndpoint)
export class ReplayEndpointHandler implements ICommandHandler<ReplayEndpoint> {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
  ) {}

  async execute(command: ReplayEndpoint): Promise<number> {
    const { accountId, endpointId, period } = command;
    const endpoint = await this.database.read((session) => requireOpenEndpoint(session, accountId, endpointId));
    const filter = { accountId, events: endpoint.eventTypes ?? undefined, since: period.since, until: period.until };
    let count = 0;
    let cursor: string | undefined;
    for (;;) {
      const ids = await this.database.read((session) => matchMessages(session, { ...filter, cursor }, CHUNK));
      if (ids.length === 0) return count;
      count += await this.store.write((tx) => this.replay(tx, command, ids));
      cursor = ids.at(-1);
    }
  }

  /** The lock on the bodies also makes a second replay wait, and then see this one's deliveries. */
  private async replay(tx: Append, { accountId, endpointId, actor }: ReplayEndpoint, ids: string[]): Promise<number> {
    const endpoint = await requireOpenEndpoint(tx, accountId, endpointId);
    const [digests, missed] = await Promise.all([
      lockBodies(tx, ids),
      tx.query<StoredMessage & { item_events: boolean | null }>(FIND_MISSED, [
        arrayOf('uuid', ids),
        toUuid(endpointId),
      ]),
    ]);
    const wanted = missed.filter(({ event, item_events }) =>
      wants(endpoint.eventTypes, { event, itemEvents: item_events }),
    );
    return sendAgain(tx, wanted, { accountId, actor, endpoint, source: 'replay', digests }).length;
  }
}
