import type { Client, Endpoint, EndpointChanges, SavedEndpoint } from '#client/rest';
import { isStale } from '../session/stale.js';
import { hasMaskedPassword, leavesOrigin } from './endpoint-url.js';

const MOST_TRIES = 3;

const FIELD_NAMES = {
  url: 'URL',
  description: 'description',
  event_types: 'events',
  rate_limit: 'rate limit',
  ordered: 'order',
  filter: 'filter',
  type: 'kind',
  template: 'template',
} as const;

export type ShownField = keyof typeof FIELD_NAMES;

const SHOWN_FIELDS = Object.keys(FIELD_NAMES) as ShownField[];

const WRITE_ONLY_FIELDS = [
  ['headers', 'headers'],
  ['tls', 'TLS settings'],
  ['auth', 'OAuth client'],
  ['aws', 'access key'],
  ['secret', 'secret'],
] as const;

const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** Leaves out what the form had from the start, so that saving cannot undo a change made elsewhere since. */
function onlyChanged(values: EndpointChanges, opened: Endpoint): EndpointChanges {
  const changes = { ...values };
  for (const field of SHOWN_FIELDS) if (same(values[field], opened[field])) changes[field] = undefined;
  return changes;
}

/** The names of what someone else has changed since the form opened, and `changes` would overwrite. */
function conflicts(changes: EndpointChanges, opened: Endpoint, current: Endpoint): string[] {
  const names: string[] = SHOWN_FIELDS.filter(
    (field) =>
      changes[field] !== undefined && !same(opened[field], current[field]) && !same(changes[field], current[field]),
  ).map((field) => FIELD_NAMES[field]);
  // These cannot be read back to compare, and may have been typed for a URL that is no longer the endpoint's.
  if (opened.etag !== current.etag) {
    for (const [field, name] of WRITE_ONLY_FIELDS) if (changes[field] !== undefined) names.push(name);
    const replacesPassword = changes.url !== undefined && !hasMaskedPassword(changes.url);
    if (replacesPassword && hasMaskedPassword(current.url) && !names.includes(FIELD_NAMES.url)) names.push('password');
  }
  // Credentials that were added meanwhile cannot follow a move, and the form has not asked for them yet.
  const moves = changes.url !== undefined && leavesOrigin(current.url, changes.url);
  if (
    moves &&
    names.length === 0 &&
    !same([opened.tls, opened.auth, opened.aws], [current.tls, current.auth, current.aws])
  )
    names.push('credentials');
  return names;
}

/**
 * Saves what the form changed. If that would overwrite a change made elsewhere, it saves nothing, hands the endpoint
 * as it is now and the fields that the form changed to `onStale`, and throws an explanation.
 */
export async function saveEdits(
  client: Client,
  account: string,
  opened: Endpoint,
  values: EndpointChanges,
  onStale: (current: Endpoint, changed: ShownField[]) => void,
): Promise<SavedEndpoint> {
  const changes = onlyChanged(values, opened);
  let current = opened;
  let overwritten: string[] = [];
  for (let tries = 1; overwritten.length === 0; tries++) {
    try {
      return await client.updateEndpoint(account, opened.id, changes, { ifMatch: current.etag });
    } catch (error) {
      if (!isStale(error) || tries === MOST_TRIES) throw error;
    }
    current = await client.getEndpoint(account, opened.id);
    overwritten = conflicts(changes, opened, current);
  }
  onStale(
    current,
    SHOWN_FIELDS.filter((field) => changes[field] !== undefined),
  );
  throw new Error(
    `Someone changed this endpoint while you were editing it, so nothing was saved. It now sends to ${current.url}. ` +
      `Save again to replace its ${new Intl.ListFormat('en').format(overwritten)} with yours, or cancel to keep theirs.`,
  );
}
