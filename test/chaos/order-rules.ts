import type { Evidence } from './evidence.js';
import { mayBeUndone, type Rule, type Story } from './stories.js';

/** The numbers of its POSTs whose answers are on record. An attempt that was abandoned or timed out may arrive at any time. */
function answeredPosts(evidence: Evidence, { attempts, posts }: Story): number[] {
  const wasAnswered = (number: number): boolean =>
    attempts.some(({ data }) => data.number === number && data.status_code);
  return posts.flatMap((post) => (wasAnswered(post.attempt) && !mayBeUndone(evidence, post) ? post.number : []));
}

export const ORDER_RULES = {
  *'an ordered endpoint gets one at a time, in the order of publishing'(evidence, stories) {
    const { orderedEndpoints, places } = evidence;
    const lastRanks = new Map<string, number>();
    const previous = new Map<string, Story>();
    const lastPost = new Map<string, number>();
    for (const story of stories.values()) {
      const { id, destination } = story;
      if (!orderedEndpoints.has(destination)) continue;
      // A message that went both ways is recorded by whichever comes first.
      const [place, otherPlace] = places.get(story.jobId) ?? [];
      if (place && !otherPlace) {
        const line = `${destination} ${place.line}`;
        if (place.rank < (lastRanks.get(line) ?? -1)) yield `${id} is behind a later message of ${place.line}`;
        lastRanks.set(line, place.rank);
      }
      const before = previous.get(destination);
      const [first, last] = [story.attempts[0], before?.attempts.at(-1)];
      if (first && before && !(last && last.position < first.position)) {
        yield `${id} was attempted before ${before.id} had ended`;
      }
      const arrivals = answeredPosts(evidence, story);
      const latest = lastPost.get(destination) ?? -1;
      if (arrivals.some((number) => number < latest)) yield `${id} arrived before an earlier delivery`;
      previous.set(destination, story);
      lastPost.set(destination, Math.max(latest, ...arrivals));
    }
  },
} satisfies Record<string, Rule>;
