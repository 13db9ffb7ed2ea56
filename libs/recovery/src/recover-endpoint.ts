import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { endpointNotFound, findEndpoint, type RoutingEndpoint } from '#accounts';
import {
  loadDeliveries,
  lockBodies,
  lockDeliveries,
  oldestFirst,
  pagesOf,
  requestRetries,
  requireOpenEndpoint,
} from '#deliveries';
import { EventStore, type Append } from '#event-store';
import { outageStart } from '#health';
import { findUnreceived, matchMessages, sendAgain } from '#messages';
import { Database, timeOfId, type Session } from '#platform';
import { Tracing } from '#tracing';
import { chooseRemedy, type EarlierDelivery, type Remedy } from './choose-remedy.js';
import { findInterrupted } from './find-interrupted.js';
import type { Recovery } from './recovery.dto.js';

const CHUNK = 500;

/** Sends an endpoint, once each, the messages that it has missed since its outage began, or since a given time. */
export class RecoverEndpoint extends Command<Recovery> {
  constructor(
    readonly accountId: string,
    readonly endpointId: string,
    readonly options: { since?: Date; dryRun: boolean; actor: string },
  ) {
    super();
  }
}

@CommandHandler(RecoverEndpoint)
export class RecoverEndpointHandler implements ICommandHandler<RecoverEndpoint> {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
    private readonly tracing: Tracing,
  ) {}

  async execute(command: RecoverEndpoint): Promise<Recovery> {
    const endpoint = await this.database.read((session) => readEndpoint(session, command));
    const start = command.options.since ?? (await this.database.read((session) => outageStart(session, endpoint.id)));
    if (!start) return { count: 0, since: null };

    let count = 0;
    let since = start;
    for await (const ids of this.candidates(command, endpoint, start)) {
      // Most of a long period may have arrived. Looking first spares those messages a lock.
      const unreceived = await this.database.read((session) => findUnreceived(session, endpoint, ids));
      if (unreceived.length === 0) continue;
      const unreceivedIds = unreceived.map(({ id }) => id);
      const sent = await this.store.write((tx) => recover(tx, command, unreceivedIds, this.tracing));
      count += sent.length;
      if (sent[0] && timeOfId(sent[0]) < since) since = timeOfId(sent[0]);
    }
    return { count, since };
  }

  /** Chunks of message ids, each id once. */
  private async *candidates(
    { accountId, options }: RecoverEndpoint,
    endpoint: RoutingEndpoint,
    start: Date,
  ): AsyncGenerator<string[]> {
    if (!options.since) {
      const older = await findInterrupted(this.database, { accountId, endpointId: endpoint.id, start });
      for (let i = 0; i < older.length; i += CHUNK) yield older.slice(i, i + CHUNK);
    }
    const filter = { accountId, events: endpoint.eventTypes ?? undefined, since: start };
    const pages = pagesOf((cursor) =>
      this.database.list((session) => matchMessages(session, { ...filter, cursor }, CHUNK)),
    );
    yield* endpoint.ordered ? oldestFirst(pages) : pages;
  }
}

/** A dry run takes a disabled endpoint too, so that its owner can see the count before enabling it. */
async function readEndpoint(session: Session, command: RecoverEndpoint): Promise<RoutingEndpoint> {
  const { accountId, endpointId, options } = command;
  if (!options.dryRun) return requireOpenEndpoint(session, accountId, endpointId);
  const endpoint = await findEndpoint(session, accountId, endpointId);
  if (!endpoint) throw endpointNotFound(accountId, endpointId);
  return endpoint;
}

/** Splits the plans wherever the type of remedy changes. */
function runsOfOneRemedy<Plan extends { remedy: Remedy }>(plans: readonly Plan[]): Plan[][] {
  const runs: Plan[][] = [];
  for (const plan of plans) {
    const run = runs.at(-1);
    if (run?.[0]?.remedy.type === plan.remedy.type) run.push(plan);
    else runs.push([plan]);
  }
  return runs;
}

/**
 * Gives the ids of the messages that it sends, oldest first. Every retry, replay and resend locks the message's body,
 * so another of them waits here, and then sees what this one has set going.
 */
async function recover(
  tx: Append,
  command: RecoverEndpoint,
  ids: readonly string[],
  tracing: Tracing,
): Promise<string[]> {
  const { accountId, options } = command;
  const endpoint = await readEndpoint(tx, command);
  const digests = await lockBodies(tx, ids);
  const messages = await findUnreceived(tx, endpoint, [...digests.keys()]);

  const deliveryIds = messages.flatMap(({ delivery_ids }) => delivery_ids);
  const locked = new Map((await lockDeliveries(tx, deliveryIds)).map((one) => [one.delivery.id, one]));
  const earlier = new Map<string, EarlierDelivery>();
  for (const { delivery, events } of await loadDeliveries(tx, deliveryIds)) {
    earlier.set(delivery.id, { delivery, events, inFlight: Boolean(locked.get(delivery.id)?.lease) });
  }
  const plans = messages
    .map((message) => ({ message, remedy: chooseRemedy(message.delivery_ids.flatMap((id) => earlier.get(id) ?? [])) }))
    .filter(({ remedy }) => remedy.type !== 'none');

  // Retries are recorded before new deliveries, so for an ordered endpoint the two kinds must take turns.
  const groups = endpoint.ordered ? runsOfOneRemedy(plans) : [plans];
  for (const some of options.dryRun ? [] : groups) {
    const retried = some.flatMap(({ remedy }) => (remedy.type === 'retry' && locked.get(remedy.deliveryId)) || []);
    requestRetries(tx, retried, options.actor);
    const unsent = some.flatMap(({ message, remedy }) => (remedy.type === 'new delivery' ? message : []));
    await sendAgain(tx, unsent, { accountId, actor: options.actor, endpoint, source: 'replay', digests }, tracing);
  }
  return plans.map(({ message }) => message.id);
}
