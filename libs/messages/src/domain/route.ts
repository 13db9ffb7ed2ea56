import { BUILT_IN_TYPES } from '#event-types/pure';
import type { SkipReason } from './message.js';

export interface Destination {
  /** Left out for a message's own URL. */
  id?: string;
  origin: string;
  urlSha256: string;
}

export interface Subscriber extends Destination {
  enabled: boolean;
  eventTypes: readonly string[] | null;
  filter: ((body: unknown) => boolean) | null;
}

/** The message's `webhook_url` after the address check: usable, or refused with a reason. */
export type OwnUrl = ({ usable: true } & Destination) | { usable: false; reason: string };

export interface Routable {
  event: string;
  itemEvents: boolean | null;
}

export interface Skip {
  reason: SkipReason;
  detail: string;
}

export const ACCOUNT_CLOSED: Skip = { reason: 'account_closed', detail: 'The account is closed.' };

const ITEM_EVENT = 'batch.item.completed';

/** No list means the built-in types, the item events only if the message opts in: its handler expects no other. */
export function wants(eventTypes: readonly string[] | null, { event, itemEvents }: Routable): boolean {
  if (event === ITEM_EVENT && (itemEvents === false || (eventTypes === null && itemEvents !== true))) return false;
  return (eventTypes ?? BUILT_IN_TYPES).includes(event);
}

/** Only a message that meets a filter is parsed, and then once. */
const parsedBodies = new WeakMap<Filterable, unknown>();

type Filterable = Routable & { body: string };

function takes({ eventTypes, filter }: Subscriber, message: Filterable): boolean {
  if (!wants(eventTypes, message)) return false;
  if (filter === null) return true;
  if (!parsedBodies.has(message)) parsedBodies.set(message, JSON.parse(message.body));
  return filter(parsedBodies.get(message));
}

function notSubscribed({ event, itemEvents }: Routable, hasOwnUrl: boolean): Skip {
  const skip = (detail: string): Skip => ({ reason: 'not_subscribed', detail });
  if (event === ITEM_EVENT && itemEvents === false) return skip('The message opted out of item events.');
  if (hasOwnUrl) return skip(`A webhook_url gets ${event} only when the message says item_events: true.`);
  return skip(`No enabled endpoint wants ${event}.`);
}

/** The endpoints that would get a message if they were not disabled. Undefined if there are none. */
export function missedBy(message: Filterable, endpoints: readonly Subscriber[]): string[] | undefined {
  const missing = endpoints.filter((endpoint) => !endpoint.enabled && takes(endpoint, message));
  return missing.length === 0 ? undefined : missing.flatMap(({ id }) => id ?? []);
}

/** Where a message goes, or why it goes nowhere. Its own URL replaces the endpoints, even when it is unusable. */
export function route(
  message: Filterable,
  ownUrl: OwnUrl | null,
  endpoints: readonly Subscriber[],
): Destination[] | Skip {
  if (ownUrl) {
    if (!ownUrl.usable) return { reason: 'invalid_webhook_url', detail: `webhook_url: ${ownUrl.reason}` };
    // A URL gets every type, but item events only if the message opts in.
    return message.event !== ITEM_EVENT || message.itemEvents === true ? [ownUrl] : notSubscribed(message, true);
  }
  const wanting = endpoints.filter((endpoint) => endpoint.enabled && takes(endpoint, message));
  if (wanting.length > 0) return wanting;
  if (endpoints.some(({ enabled, eventTypes }) => enabled && wants(eventTypes, message))) {
    return { reason: 'filtered', detail: `It passes the filter of no enabled endpoint that wants ${message.event}.` };
  }
  if (endpoints.some((endpoint) => endpoint.enabled)) return notSubscribed(message, false);
  const detail = endpoints.length > 0 ? 'All endpoints of the account are disabled.' : 'The account has no endpoint.';
  return { reason: 'no_endpoint', detail };
}
