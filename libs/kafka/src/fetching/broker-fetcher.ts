import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { errorMessage } from '#platform';
import type { FetchedPartition, FetchedRecord, FetchRequest, FetchResponse } from '../kafkajs-repairs.js';
import { partitionKey, type TopicPartition } from '../partition.js';
import { Quota } from './quota.js';
import { readPartition, type Run } from './read-partition.js';

/** No more is unpacked from a broker until this much is stored: that is the bound on memory. */
const PORTION_BYTES = 8 << 20;
/** kafkajs sends heartbeats, joins a rebalance and stops only between fetches. */
const LONGEST_IDLE_MS = 1000;
const RETRY_UNREADABLE_MS = 10_000;
/** Unpacking leaves the event loop to sending at least this often. */
const LONGEST_TURN_MS = 20;

/** What is left of a fetch for one partition. */
interface Unread extends TopicPartition {
  answer: FetchedPartition<Buffer>;
  nextOffset: string;
  runs: AsyncGenerator<Run>;
}

type Portion = FetchResponse<FetchedRecord[]>;

/**
 * Stands between kafkajs and one broker. A fetch is limited in compressed bytes only, so what it brings is handed on
 * in portions, and the broker is asked again when all is used up.
 */
export class BrokerFetcher {
  readonly quota = new Quota();
  private unread: Unread[] = [];
  private readonly unreadable = new Map<string, { cause: string; at: number }>();

  constructor(private readonly ask: (request: FetchRequest) => Promise<FetchResponse<Buffer>>) {}

  /** Why a partition's next records could not be decoded, if that has just been tried. The others go on meanwhile. */
  failureOf(partition: TopicPartition): string | null {
    const failure = this.unreadable.get(partitionKey(partition));
    return failure && performance.now() - failure.at < 2 * RETRY_UNREADABLE_MS ? failure.cause : null;
  }

  async fetch(request: FetchRequest): Promise<Portion> {
    const wanted = new Map(
      request.topics.flatMap(({ topic, partitions }) =>
        partitions.map(({ partition, fetchOffset }) => [partitionKey({ topic, partition }), fetchOffset] as const),
      ),
    );
    this.unread = this.unread.filter((unread) => wanted.get(partitionKey(unread)) === unread.nextOffset);
    const rest = await this.takePortion();
    if (rest.responses.length > 0) return rest;

    const topics = this.withoutUnreadable(request.topics);
    if (this.quota.waitMs > 0 || topics.length === 0) {
      await sleep(Math.min(LONGEST_IDLE_MS, this.quota.waitMs || Infinity));
      return rest;
    }
    const maxBytes = this.quota.allowedBytes(request.maxBytes ?? PORTION_BYTES);
    const { responses, clientSideThrottleTime = 0 } = await this.ask({ ...request, topics, maxBytes });
    this.quota.noteAnswer(maxBytes, clientSideThrottleTime);
    this.unread = responses.flatMap(({ topicName: topic, partitions }) =>
      partitions.flatMap((answer): Unread[] => {
        const { partition, messages, abortedTransactions } = answer;
        const nextOffset = wanted.get(partitionKey({ topic, partition }));
        if (nextOffset === undefined || messages.length === 0) return [];
        const runs = readPartition(messages, BigInt(nextOffset), abortedTransactions);
        return [{ topic, partition, answer, nextOffset, runs }];
      }),
    );
    return this.takePortion();
  }

  private withoutUnreadable(topics: FetchRequest['topics']): FetchRequest['topics'] {
    const isDue = (partition: TopicPartition): boolean =>
      performance.now() - (this.unreadable.get(partitionKey(partition))?.at ?? -Infinity) >= RETRY_UNREADABLE_MS;
    return topics
      .map(({ topic, partitions }) => ({
        topic,
        partitions: partitions.filter(({ partition }) => isDue({ topic, partition })),
      }))
      .filter(({ partitions }) => partitions.length > 0);
  }

  /** One partition after the other, so that only one batch is half unpacked at a time. */
  private async takePortion(): Promise<Portion> {
    const responses: Portion['responses'] = [];
    let [bytes, turnBegan] = [0, performance.now()];
    for (let unread; bytes < PORTION_BYTES && (unread = this.unread[0]);) {
      const runs: FetchedRecord[][] = [];
      for (let run; bytes < PORTION_BYTES && (run = await this.nextRun(unread));) {
        runs.push(run.records);
        bytes += run.bytes;
        if (performance.now() - turnBegan > LONGEST_TURN_MS) turnBegan = await nextTurn().then(() => performance.now());
      }
      if (bytes < PORTION_BYTES) this.unread.shift();
      const messages = runs.flat();
      const last = messages.at(-1);
      if (!last) continue;
      unread.nextOffset = String(BigInt(last.offset) + 1n);
      const partitions = [{ ...unread.answer, messages, abortedTransactions: [] }];
      responses.push({ topicName: unread.topic, partitions });
    }
    return { responses };
  }

  private async nextRun(unread: Unread): Promise<Run | null> {
    try {
      const next = await unread.runs.next();
      return next.done ? null : next.value;
    } catch (error) {
      this.unreadable.set(partitionKey(unread), { cause: errorMessage(error), at: performance.now() });
      return null;
    }
  }
}
