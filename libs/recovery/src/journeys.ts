import { ENDPOINTS, readAccounts, type Filter } from '#accounts';
import {
  findBodyDigests,
  findDeliveries,
  readMarks,
  summariseDeliveries,
  type Journey,
  type LockedDelivery,
  type TrackedDelivery,
} from '#deliveries';
import { readStreams, type Pass } from '#event-store';
import { readStoredMessages, type StoredMessage } from '#messages';
import { arrayOf, fromUuid, type Session } from '#platform';

/** A message and one of its destinations. */
export interface JourneyKey {
  messageId: string;
  /** Null for the message's own URL. */
  endpointId: string | null;
}

export interface EndpointState {
  id: string;
  origin: string;
  urlSha256: string;
  enabled: boolean;
  deleted: boolean;
  filter: Filter | null;
  ordered: boolean;
  paused: boolean;
}

export type Obstacle = 'account closed' | 'erased' | 'endpoint deleted' | 'endpoint disabled';

/** All that is needed to send a message to a destination again. */
export interface StoredJourney extends Journey {
  deliveries: (TrackedDelivery & LockedDelivery)[];
  message: StoredMessage;
  endpoint: EndpointState | null;
  /** Null once it is erased. */
  bodySha256: string | null;
  /** The destination is the message's own URL, and the message has since been sent to an endpoint. */
  sentToEndpoint: boolean;
  /** Why nothing can be sent now. */
  obstacle: Obstacle | null;
  /** What is sent waits for the pause of the endpoint or the account. */
  paused: boolean;
}

export async function readEndpoints(
  session: Session,
  keys: readonly Pick<JourneyKey, 'endpointId'>[],
): Promise<Map<string | null, EndpointState>> {
  const ids = [...new Set(keys.flatMap(({ endpointId }) => endpointId ?? []))];
  if (ids.length === 0) return new Map();
  const rows = await session.query<EndpointState>({
    name: 'read-endpoint-states',
    text: `SELECT id, origin, url_sha256 AS "urlSha256", enabled, deleted, filter, ordered, paused
     FROM ${ENDPOINTS} AS e WHERE id = ANY($1::uuid[])`,
    values: [arrayOf('uuid', ids)],
  });
  return new Map(rows.map((row) => [fromUuid('ep', row.id), { ...row, id: fromUuid('ep', row.id) }]));
}

/** Those of these endpoints that were disabled at that time, and have been enabled since. */
export async function findEnabledSince(session: Session, keys: readonly JourneyKey[], time: Date): Promise<string[]> {
  const ids = [...new Set(keys.flatMap(({ endpointId }) => endpointId ?? []))];
  const switches = (await readStreams(session, ids)).filter(
    ({ type, occurredAt }) => occurredAt > time && (type === 'EndpointEnabled' || type === 'EndpointDisabled'),
  );
  return ids.filter((id) => switches.find(({ stream }) => stream === id)?.type === 'EndpointEnabled');
}

export function textOf({ messageId, endpointId }: JourneyKey): string {
  return `${messageId} ${endpointId}`;
}

/** Spares a message's deliveries to other endpoints their locks, and the reading of their events. */
async function deliveriesOn(
  session: Session,
  keys: readonly JourneyKey[],
  messages: StoredMessage[],
): Promise<string[]> {
  const wanted = new Set(keys.map(textOf));
  const ofSeveral = await summariseDeliveries(
    session,
    messages.flatMap(({ deliveryIds }) => (deliveryIds.length > 1 ? deliveryIds : [])),
  );
  return messages.flatMap(({ id: messageId, deliveryIds }) =>
    deliveryIds.filter((id) => {
      const summary = ofSeveral.get(id);
      return !summary || wanted.has(textOf({ messageId, endpointId: summary.endpointId }));
    }),
  );
}

/**
 * In the order of the keys, without messages that are archived. Whatever sends a message again, dismisses it or erases
 * it locks its body first, so a pass that locks waits here for the others, and then sees what they did.
 */
export async function readJourneys(pass: Pass, keys: readonly JourneyKey[]): Promise<StoredJourney[]> {
  const { tx } = pass;
  const messageIds = [...new Set(keys.map(({ messageId }) => messageId))];
  const [digests, stored, marks, endpoints] = await Promise.all([
    findBodyDigests(pass, messageIds),
    readStoredMessages(tx, messageIds),
    readMarks(tx, messageIds),
    readEndpoints(tx, keys),
  ]);
  const found = await findDeliveries(pass, await deliveriesOn(tx, keys, stored));
  const accounts = await readAccounts(
    tx,
    stored.map(({ accountId }) => accountId),
  );
  const messages = new Map(stored.map((message) => [message.id, message]));
  const deliveries = new Map(found.map((one) => [one.delivery.id, { ...one, inFlight: one.lease !== null }]));
  const marksByKey = new Map(marks.map((mark) => [textOf(mark), mark]));

  return keys.flatMap((key): StoredJourney | [] => {
    const message = messages.get(key.messageId);
    if (!message) return [];
    const { missed = false, dismissed = false } = marksByKey.get(textOf(key)) ?? {};
    const account = accounts.get(message.accountId);
    const endpoint = endpoints.get(key.endpointId) ?? null;
    const bodySha256 = digests.get(message.id) ?? null;
    const obstacle = obstacleOf(account?.closed === true, bodySha256, endpoint);
    const sentToEndpoint = !endpoint && message.deliveryIds.length > 1;
    return {
      deliveries: message.deliveryIds
        .flatMap((id) => deliveries.get(id) ?? [])
        .filter(({ delivery }) => delivery.endpointId === key.endpointId),
      missed,
      dismissed,
      excused: message.test || sentToEndpoint || (obstacle !== null && obstacle !== 'endpoint disabled'),
      message,
      endpoint,
      bodySha256,
      sentToEndpoint,
      obstacle,
      paused: account?.paused === true || endpoint?.paused === true,
    };
  });
}

function obstacleOf(closed: boolean, bodySha256: string | null, endpoint: EndpointState | null): Obstacle | null {
  if (closed) return 'account closed';
  if (bodySha256 === null) return 'erased';
  if (!endpoint || endpoint.enabled) return null;
  return endpoint.deleted ? 'endpoint deleted' : 'endpoint disabled';
}
