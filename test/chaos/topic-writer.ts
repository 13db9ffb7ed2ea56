import type { Producer } from 'kafkajs';
import { connectProducer, onCleanUp, waitFor, type Topic } from '../harness/index.js';
import type { Entry, Ledger } from './ledger.js';

export const PARTITIONS = 6;
const PATIENCE_MS = 180_000;

/** Writes messages to the topic, and notes in the ledger where each record lies. */
export class TopicWriter {
  /** One for each partition, so that a partition without a leader holds up no other. */
  private readonly producers = new Map<number, Producer>();
  private readonly lastWrites = Array<number>(PARTITIONS).fill(0);
  private readonly ends = Array<number>(PARTITIONS).fill(0);
  private underWay = 0;
  private held = false;

  constructor(
    private readonly topic: Topic,
    private readonly ledger: Ledger,
  ) {}

  /** The sum of the offsets at which the partitions end. */
  get written(): number {
    return this.ends.reduce((sum, end) => sum + end);
  }

  /** False unless Kafka has acknowledged them. */
  async send(partition: number, entries: Entry[]): Promise<boolean> {
    if (this.held) return false;
    const begunAt = performance.now();
    const messages = entries.map(({ jobId, message }) => ({ partition, key: jobId, value: JSON.stringify(message) }));
    this.underWay++;
    try {
      const [written] = await (await this.producerOf(partition)).send({ topic: this.topic.name, messages });
      if (written?.baseOffset === undefined) return false;
      this.ledger.acceptFromKafka(entries, partition, Number(written.baseOffset));
      this.lastWrites[partition] = begunAt;
      this.ends[partition] = Number(written.baseOffset) + entries.length;
      return true;
    } catch {
      return false;
    } finally {
      this.underWay--;
    }
  }

  /** Resolves once each partition has taken a record that was sent after this call. */
  async writtenEverywhere(): Promise<void> {
    const now = performance.now();
    const what = 'a record in every partition';
    await waitFor(() => this.lastWrites.every((at) => at > now), { what, timeoutMs: PATIENCE_MS });
  }

  /** Nothing is written during `work`, so the ledger knows exactly which records it affects. */
  async holdDuring(work: () => Promise<void>): Promise<void> {
    this.held = true;
    try {
      await waitFor(() => this.underWay === 0, { timeoutMs: PATIENCE_MS });
      await work();
    } finally {
      this.held = false;
    }
  }

  private async producerOf(partition: number): Promise<Producer> {
    const known = this.producers.get(partition);
    if (known) return known.connect().then(() => known);
    const producer = await connectProducer(this.topic.brokers, { retry: { retries: 2 } });
    onCleanUp(() => producer.disconnect());
    this.producers.set(partition, producer);
    return producer;
  }
}
