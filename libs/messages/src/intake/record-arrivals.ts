import type { Append } from '#event-store';
import { newId, toUuid } from '#platform';
import { COMPLETED_ALREADY, saysMoreThanDerived } from '../domain/derived-completion.js';
import { ACCOUNT_CLOSED, missedBy, route } from '../domain/route.js';
import { BatchCounter } from './batch-counter.js';
import { draft, type Arrival, type Draft } from './draft.js';
import type { MessageWriter, Outcome } from './message-writer.js';
import type { OwnUrls } from './own-urls.js';
import type { Routing } from './routing-cache.js';

/** Keeps a transaction short, and so the wait of every other writer, however wide messages fan out. */
const MOST_DELIVERIES = 4000;

export class TooManyDeliveries extends Error {}

const isCompletion = (arrival: Arrival): boolean => arrival.message.event === 'batch.completed';

/**
 * Only the first `batch.completed` of a batch is new, whether it was published or derived. Gives those that came after
 * a derived one and say more than it did.
 */
export async function recordCompletions(
  candidates: Arrival[],
  writer: MessageWriter,
  batches: BatchCounter,
  draftOf: (arrival: Arrival) => Draft,
): Promise<Set<Arrival>> {
  const repeats: [Arrival, string][] = [];
  const tooLate = new Set<Arrival>();
  // Another round is for those behind a first candidate, which may prove a duplicate by its `id`, or be provisional.
  for (let waiting = candidates; waiting.length > 0;) {
    const firsts = new Map<string, Arrival>();
    waiting = waiting.filter((arrival) => {
      const { id, state } = batches.batchOf(arrival);
      if (state?.derived && saysMoreThanDerived(arrival.message)) tooLate.add(arrival);
      else if (state?.messageId) repeats.push([arrival, toUuid(state.messageId)]);
      else if (firsts.has(id)) return true;
      else firsts.set(id, arrival);
      return false;
    });
    for (const [arrival, { id, skipped }] of await writer.add([...firsts.values()], draftOf)) {
      if (!skipped?.data.provisional) batches.complete(arrival, id);
    }
  }
  await writer.markDuplicates('id', repeats);
  return tooLate;
}

/**
 * One transaction's work: routes each message, counts the items of batches, and writes what is new. Ids and events
 * are in the order of the arrivals, with a derived `batch.completed` directly after the item that caused it.
 */
export async function recordArrivals(
  tx: Append,
  arrivals: Arrival[],
  { routing, ownUrls, writer }: { routing: Routing; ownUrls: OwnUrls; writer: MessageWriter },
): Promise<Outcome[]> {
  const isClosed = ({ message }: Arrival): boolean => routing.get(message.accountId)?.closed ?? false;
  // Completions are drafted last, so every id is made now. Each item holds one for the completion that it may cause.
  const [ids, idsBehind] = [new Map<Arrival, string | undefined>(), new Map<Arrival, string>()];
  for (const arrival of arrivals) {
    ids.set(arrival, newId('msg', tx.now));
    if (arrival.message.batchId !== null) idsBehind.set(arrival, newId('msg', tx.now));
  }

  let deliveries = 0;
  const draftOf = (arrival: Arrival): Draft => {
    const id = ids.get(arrival);
    // Not even the origin of a closed account's URL may reach history.
    if (isClosed(arrival)) return draft({ ...arrival, ownUrl: null }, ACCOUNT_CLOSED, tx.now, undefined, { id });
    const { message, ownUrl, notTo } = arrival;
    const all = routing.get(message.accountId) ?? [];
    const endpoints = notTo ? all.filter((endpoint) => endpoint.id !== notTo) : all;
    const routed = route(message, ownUrl, endpoints);
    if (Array.isArray(routed) && (deliveries += routed.length) > MOST_DELIVERIES) throw new TooManyDeliveries();
    return draft(arrival, routed, tx.now, undefined, {
      id,
      missedBy: ownUrl ? undefined : missedBy(message, endpoints),
    });
  };

  const batches = new BatchCounter(tx);
  // A closed account's items would open batches that nobody is waiting for.
  await batches.lock(arrivals.filter((arrival) => isCompletion(arrival) || !isClosed(arrival)));
  const others = arrivals.filter((arrival) => !isCompletion(arrival));
  const derived = await batches.count(await writer.add(others, draftOf), ownUrls);
  for (const [item, completion] of derived) ids.set(completion, idsBehind.get(item));
  const completions = arrivals.flatMap((arrival) => (isCompletion(arrival) ? arrival : (derived.get(arrival) ?? [])));
  const tooLate = await recordCompletions(completions, writer, batches, draftOf);
  batches.save();
  writer.save();
  return arrivals.map((arrival) =>
    tooLate.has(arrival) ? { status: 'rejected', errors: [COMPLETED_ALREADY] } : writer.outcomeOf(arrival),
  );
}
