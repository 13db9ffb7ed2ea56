import { DELIVERIES, loadDeliveries, matchDeliveries, pagesOf } from '#deliveries';
import { readEvents } from '#event-store';
import { arrayOf, firstUuidAt, fromUuid, toUuid, type Database, type Session } from '#platform';

const PAGE = 1000;

export interface Outage {
  accountId: string;
  endpointId: string;
  start: Date;
}

/** The account's deliveries that wait for the endpoint, then those that were given up during the outage. */
async function* affectedDeliveries(database: Database, outage: Outage): AsyncGenerator<string[]> {
  const { accountId, endpointId, start } = outage;
  // In the order of a delivery's life, so that one whose status changes meanwhile is met in a later walk.
  for (const status of ['pending', 'retrying'] as const) {
    const filter = { accountId, endpointId, status };
    yield* pagesOf((cursor) => database.list((session) => matchDeliveries(session, { ...filter, cursor }, PAGE)));
  }
  for (const type of ['DeliveryFailed', 'DeliveryCancelled']) {
    for (let after: number | undefined; ;) {
      const filter = { accountId, type, since: start, after, limit: PAGE };
      const events = await database.read((session) => readEvents(session, filter));
      if (events.length === 0) break;
      yield events.map(({ stream }) => stream);
      after = events.at(-1)?.position;
    }
  }
}

async function olderMessagesOf(session: Session, ids: string[], { endpointId, start }: Outage): Promise<string[]> {
  // Ids begin with their time. A delivery that was not added later is as old as its message.
  const rows = await session.query<{ id: string }>(
    `SELECT id FROM ${DELIVERIES} AS d
     WHERE id = ANY($1::uuid[]) AND (endpoint_id = $2 AND coalesce(added_to, id) < $3) IS TRUE`,
    [arrayOf('uuid', ids), toUuid(endpointId), firstUuidAt(start)],
  );
  const older = rows.map(({ id }) => fromUuid('dlv', id));
  return (await loadDeliveries(session, older)).map(({ delivery }) => delivery.messageId);
}

/**
 * The messages from before an outage that were still on their way to the endpoint during it, oldest first.
 * Among them are the one whose attempt failed first, and those whose deliveries a disabling cancelled.
 */
export async function findInterrupted(database: Database, outage: Outage): Promise<string[]> {
  const found = new Set<string>();
  for await (const ids of affectedDeliveries(database, outage)) {
    for (const id of await database.read((session) => olderMessagesOf(session, ids, outage))) found.add(id);
  }
  return [...found].sort();
}
