import { evolve, idBounds, type Delivery, type DeliveryEvent, type RequestedEvent } from '#deliveries';
import { LONGEST_COMMAND_MS, streamsOf, type ArchivedStream, type StoredEvent } from '#event-store';
import { BEGINS_MESSAGE, findUnarchived, messageRow, spellingsOf } from '#messages';
import type { ArchivedMessage, MessageRow, MessageSearch, SkippedEvent } from '#messages';
import { fromUuid, isId, timeOfId, toUuid, type Database } from '#platform';
import type { ArchiveReader } from '../reading/archive-reader.js';
import { segmentsWithName } from '../reading/find-segments.js';

function asStreams(events: readonly StoredEvent[]): ArchivedStream[] {
  const streams = new Map<string, { name: string; segment: number; events: StoredEvent[] }>();
  for (const event of events) {
    const stream = streams.get(event.stream) ?? { name: event.stream, segment: 0, events: [] };
    stream.events.push(event);
    streams.set(event.stream, stream);
  }
  return [...streams.values()];
}

/** The messages that begin with any of these events. */
function messagesIn(events: readonly StoredEvent[]): MessageRow[] {
  const firsts = asStreams(events.filter(BEGINS_MESSAGE.test));
  return [...streamsOf<RequestedEvent>('dlv', firsts), ...streamsOf<SkippedEvent>('msg', firsts)].flatMap(
    ({ events: [first] }) => (first && messageRow(first)) ?? [],
  );
}

/** The deliveries that begin with any of these events, each folded from those of its events that are among them. */
function deliveriesIn(events: readonly StoredEvent[]): Delivery[] {
  return streamsOf<DeliveryEvent>('dlv', asStreams(events)).flatMap(
    (stream) => stream.events.reduce<Delivery | null>(evolve, null) ?? [],
  );
}

/** One search among the messages that have left the database. It finds one more than its limit, if there is one. */
export class ArchivedSearch {
  private readonly found = new Map<string, MessageRow>();
  private readonly bounds: { lowest: string; beyond: string };

  constructor(
    private readonly database: Database,
    private readonly reader: ArchiveReader,
    private readonly accountId: string | null,
    private readonly search: MessageSearch,
  ) {
    const [lowest, beyond] = idBounds(search);
    this.bounds = { lowest: lowest.replaceAll('-', ''), beyond: beyond.replaceAll('-', '') };
  }

  async run(): Promise<ArchivedMessage[]> {
    const { q, job_id, batch_id } = this.search;
    for (const name of q === undefined ? [job_id ?? batch_id ?? ''] : spellingsOf(q)) await this.byName(name);
    if (q !== undefined) await this.byId(q.trim());
    return this.withDeliveries(this.newest());
  }

  private newest(): MessageRow[] {
    return [...this.found.values()].sort((a, b) => (a.id < b.id ? 1 : -1)).slice(0, this.search.limit + 1);
  }

  private async byName(name: string): Promise<void> {
    const segments = await this.database.read((session) => segmentsWithName(session, name, this.accountId));
    const mark = JSON.stringify(name);
    for (const segment of segments) {
      const tooOld = timeOfId(this.newest()[this.search.limit]?.id ?? this.bounds.lowest);
      const tooNew = parseInt(this.bounds.beyond.slice(0, 12), 16) + LONGEST_COMMAND_MS;
      if (segment.newestAt < tooOld || (segment.oldestAt?.getTime() ?? 0) > tooNew) continue;
      const messages = messagesIn(await this.reader.eventsWhere(segment, (line) => line.includes(mark)));
      await this.take(messages.filter(({ job_id, batch_id }) => job_id === name || batch_id === name));
    }
  }

  private async byId(id: string): Promise<void> {
    const messageId = isId('dlv', id) ? deliveriesIn(await this.reader.eventsAbout([id]))[0]?.messageId : id;
    if (messageId && isId('msg', messageId)) await this.take(messagesIn(await this.reader.eventsAbout([messageId])));
  }

  /** A segment also holds the events of messages that had to stay in the database. Those are not archived. */
  private async take(messages: readonly MessageRow[]): Promise<void> {
    const matches = messages.filter((message) => this.matches(message));
    if (matches.length === 0) return;
    const ids = matches.map(({ id }) => id);
    const here = await this.database.read((session) => findUnarchived(session, ids));
    for (const message of matches) if (!here.has(message.id)) this.found.set(message.id, message);
  }

  private matches(message: MessageRow): boolean {
    const { accountId, search, bounds } = this;
    return (
      message.account_id === (accountId ?? message.account_id) &&
      (['job_id', 'batch_id', 'status', 'event'] as const).every(
        (key) => message[key] === (search[key] ?? message[key]),
      ) &&
      message.id >= bounds.lowest &&
      message.id < bounds.beyond
    );
  }

  /** A resend may have added a delivery long after, so a message's deliveries are found by its id first. */
  private async withDeliveries(messages: readonly MessageRow[]): Promise<ArchivedMessage[]> {
    const requests = await this.reader.eventsAbout(messages.map(({ id }) => fromUuid('msg', id)));
    const deliveries = deliveriesIn(await this.reader.eventsAbout(deliveriesIn(requests).map(({ id }) => id)));
    return messages.map(({ id, account_id, event, job_id, batch_id }) => ({
      id: fromUuid('msg', id),
      account_id,
      event,
      job_id,
      batch_id,
      deliveries: deliveries.flatMap((one) => (toUuid(one.messageId) === id ? { id: one.id, status: one.status } : [])),
    }));
  }
}
