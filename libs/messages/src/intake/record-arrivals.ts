import type { Append } from '#event-store';
import { toUuid } from '#platform';
import { ACCOUNT_CLOSED, route } from '../domain/route.js';
import { BatchCounter } from './batch-counter.js';
import { draft, type Arrival, type Draft } from './draft.js';
import type { MessageWriter, Recorded } from './message-writer.js';
import type { OwnUrls } from './own-urls.js';
import type { Routing } from './routing-cache.js';

/** Keeps a transaction short, and so the wait of every other writer, however wide messages fan out. */
const MOST_DELIVERIES = 4000;

export class TooManyDeliveries extends Error {}

const isCompletion = (arrival: Arrival): boolean => arrival.message.event === 'batch.completed';

/** Only the first `batch.completed` of a batch is new, whether it was published or derived. */
async function recordCompletions(
  candidates: Arrival[],
  writer: MessageWriter,
  batches: BatchCounter,
  draftOf: (arrival: Arrival) => Draft,
): Promise<void> {
  const repeats: [Arrival, string][] = [];
  // A second round is for those behind a first candidate, which may itself prove a duplicate by its `id`.
  for (let waiting = candidates; waiting.length > 0;) {
    const firsts = new Map<string, Arrival>();
    waiting = waiting.filter((arrival) => {
      const { batch, messageId } = batches.completionOf(arrival);
      if (messageId) repeats.push([arrival, toUuid(messageId)]);
      else if (firsts.has(batch)) return true;
      else firsts.set(batch, arrival);
      return false;
    });
    for (const [arrival, id] of await writer.add([...firsts.values()], draftOf)) batches.complete(arrival, id);
  }
  await writer.markDuplicates('id', repeats);
}

/** One transaction's work: routes each message, counts the items of batches, and writes what is new. */
export async function recordArrivals(
  tx: Append,
  arrivals: Arrival[],
  { routing, ownUrls, writer }: { routing: Routing; ownUrls: OwnUrls; writer: MessageWriter },
): Promise<Recorded[]> {
  let deliveries = 0;
  const draftOf = (arrival: Arrival): Draft => {
    const account = routing.get(arrival.message.accountId);
    // Not even the origin of a closed account's URL may reach history.
    if (account?.closed) return draft({ ...arrival, ownUrl: null }, ACCOUNT_CLOSED, tx.now);
    const routed = route(arrival.message, arrival.ownUrl, account ?? []);
    if (Array.isArray(routed) && (deliveries += routed.length) > MOST_DELIVERIES) throw new TooManyDeliveries();
    return draft(arrival, routed, tx.now);
  };

  const batches = new BatchCounter(tx, ownUrls);
  await batches.lock(arrivals);
  const others = arrivals.filter((arrival) => !isCompletion(arrival));
  const derived = await batches.count(await writer.add(others, draftOf));
  const completions = arrivals.flatMap((arrival) => (isCompletion(arrival) ? arrival : (derived.get(arrival) ?? [])));
  await recordCompletions(completions, writer, batches, draftOf);
  batches.save();
  writer.save();
  return arrivals.map((arrival) => writer.outcomeOf(arrival));
}
