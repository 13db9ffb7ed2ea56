import { loadRouting } from '#accounts';
import type { Append } from '#event-store';
import { toUuid, type Cipher } from '#platform';
import { route } from '../domain/route.js';
import { draft, type Arrival, type Draft } from './draft.js';
import type { OwnUrls } from './own-urls.js';
import { Recording, type Recorded } from './recording.js';
import { Tally } from './tally.js';

/** Keeps a transaction short, and so the wait of every other writer, however wide messages fan out. */
const MOST_DELIVERIES = 4000;

export class TooManyDeliveries extends Error {}

const isCompletion = (arrival: Arrival): boolean => arrival.message.event === 'batch.completed';

/** Only the first `batch.completed` of a batch is new, whether it was published or derived. */
async function recordCompletions(
  candidates: Arrival[],
  recording: Recording,
  tally: Tally,
  draftOf: (arrival: Arrival) => Draft,
): Promise<void> {
  const repeats: [Arrival, string][] = [];
  // A second round is for those behind a first candidate, which may itself prove a duplicate by its `id`.
  for (let waiting = candidates; waiting.length > 0;) {
    const firsts = new Map<string, Arrival>();
    waiting = waiting.filter((arrival) => {
      const { batch, messageId } = tally.completionOf(arrival);
      if (messageId) repeats.push([arrival, toUuid(messageId)]);
      else if (firsts.has(batch)) return true;
      else firsts.set(batch, arrival);
      return false;
    });
    for (const [arrival, id] of await recording.add([...firsts.values()], draftOf)) tally.complete(arrival, id);
  }
  await recording.markDuplicates('id', repeats);
}

/** One transaction's work. Locks are taken in the order accounts, batches, dedup keys, stats, counter. */
export async function recordArrivals(
  tx: Append,
  arrivals: Arrival[],
  cipher: Cipher,
  urls: OwnUrls,
): Promise<Recorded[]> {
  const accounts = new Map(arrivals.map(({ message, actor }) => [message.accountId, actor]));
  const routing = await loadRouting(tx, accounts, cipher);
  let deliveries = 0;
  const draftOf = (arrival: Arrival): Draft => {
    const routed = route(arrival.message, arrival.ownUrl, routing.get(arrival.message.accountId) ?? []);
    if (Array.isArray(routed) && (deliveries += routed.length) > MOST_DELIVERIES) throw new TooManyDeliveries();
    return draft(arrival, routed, tx.now);
  };

  const tally = new Tally(tx, urls);
  await tally.lock(arrivals);
  const recording = new Recording(tx);
  const others = arrivals.filter((arrival) => !isCompletion(arrival));
  const derived = await tally.count(await recording.add(others, draftOf));
  const completions = arrivals.flatMap((arrival) => (isCompletion(arrival) ? arrival : (derived.get(arrival) ?? [])));
  await recordCompletions(completions, recording, tally, draftOf);
  tally.save();
  recording.save();
  return arrivals.map((arrival) => recording.outcomeOf(arrival));
}
