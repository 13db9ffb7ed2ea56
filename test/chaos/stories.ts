import type { Evidence, StoredEvent } from './evidence.js';
import { PROBE_ACCOUNT } from './probe.js';
import type { Post } from './receivers.js';
import { LEASE_MS } from './rig.js';

/** One delivery, as the event store and the receivers know it. */
export interface Story {
  id: string;
  jobId: string;
  accountId: string | null;
  destination: string;
  attempts: StoredEvent[];
  /** The reason of its DeliveryFailed, if it has one. */
  failure: string | undefined;
  posts: Post[];
}

export function storiesOf({ events, posts }: Evidence): Map<string, Story> {
  const stories = new Map<string, Story>();
  for (const event of events) {
    const { stream: id, type, data, account_id: accountId } = event;
    const story = stories.get(id);
    if (accountId === PROBE_ACCOUNT) continue;
    if (type === 'DeliveryRequested') {
      const destination = data.endpoint_id ?? 'webhook_url';
      stories.set(id, {
        id,
        jobId: data.job_id ?? data.batch_id,
        accountId,
        destination,
        attempts: [],
        failure: undefined,
        posts: [],
      });
    } else if (story && type === 'DeliveryFailed') story.failure = data.reason;
    else if (type.startsWith('Attempt')) story?.attempts.push(event);
  }
  for (const post of posts) stories.get(post.deliveryId)?.posts.push(post);
  return stories;
}

/** Its attempt may be one of the history that a failover lost, so the record cannot be held against it. */
export function mayBeUndone({ failovers }: Evidence, { deliveryId, signedAt }: Post): boolean {
  return failovers.some(({ undone, promotedAt }) => undone.has(deliveryId) && signedAt < promotedAt + LEASE_MS);
}

/** Gives a sentence for each case that breaks it. */
export type Rule = (evidence: Evidence, stories: Map<string, Story>) => Iterable<string>;
