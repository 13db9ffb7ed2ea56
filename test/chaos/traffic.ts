import { setTimeout as sleep } from 'node:timers/promises';
import type { Producer } from 'kafkajs';
import { ADMIN_KEY, connectProducer, onCleanUp, type Topic } from '../harness/index.js';
import type { Entry } from './ledger.js';
import type { Rig } from './rig.js';

const TICK_MS = 100;
const LARGEST_BATCH = 500;
const HTTP_PATIENCE_MS = 5000;
const GIVE_UP_MS = 180_000;
const REPEATED_SHARE = 0.05;

type Channel = 'http' | 'kafka';

/**
 * Publishes as a careful producer does: half of the messages over HTTP and half through Kafka, each until it is
 * acknowledged and never because of what became of it. A few go a second time, the other way.
 */
export class Traffic {
  private readonly waiting: Record<Channel, Entry[]> = { http: [], kafka: [] };
  private ended = false;
  private turn = 0;

  constructor(private readonly rig: Rig) {}

  /** Makes `rate` messages a second until `isEnough`, and resolves when all are acknowledged. */
  async run(rate: number, isEnough: (made: number) => boolean): Promise<void> {
    const { topic } = this.rig;
    await Promise.all([
      this.make(rate, isEnough),
      this.publish('http', (entries) => this.post(entries)),
      this.publish('http', (entries) => this.post(entries)),
      this.publish('kafka', topic ? await producerFor(topic) : (entries) => this.post(entries)),
    ]);
  }

  private async make(rate: number, isEnough: (made: number) => boolean): Promise<void> {
    const { dice, ledger } = this.rig;
    const start = performance.now();
    for (let n = 0; !isEnough(n); n++) {
      if (n > ((performance.now() - start) * rate) / 1000) await sleep(TICK_MS);
      const entry = ledger.entry(n);
      this.waiting[n % 2 === 0 ? 'http' : 'kafka'].push(entry);
      if (dice.roll(`repeated ${n}`) < REPEATED_SHARE) this.waiting[n % 2 === 0 ? 'kafka' : 'http'].push(entry);
    }
    this.ended = true;
  }

  private async publish(channel: Channel, send: (entries: Entry[]) => Promise<boolean>): Promise<void> {
    const waiting = this.waiting[channel];
    while (!this.ended || waiting.length > 0) {
      const entries = waiting.splice(0, LARGEST_BATCH);
      const giveUpAt = performance.now() + GIVE_UP_MS;
      while (entries.length > 0 && !(await send(entries))) {
        if (performance.now() > giveUpAt) throw new Error(`Nothing was accepted over ${channel} for ${GIVE_UP_MS} ms`);
        await sleep(TICK_MS);
      }
      for (const entry of entries) this.rig.ledger.accepted.set(entry.jobId, entry);
      if (entries.length < LARGEST_BATCH) await sleep(TICK_MS);
    }
  }

  /** To each server in turn. A server that is there may answer only 202, or 503 with Retry-After. */
  private async post(entries: Entry[]): Promise<boolean> {
    const { nodes, incidents } = this.rig;
    const node = nodes[this.turn++ % nodes.length];
    try {
      const response = await fetch(`${node?.api.url}/v1/messages`, {
        method: 'POST',
        headers: { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json' },
        body: JSON.stringify(entries.map(({ message }) => message)),
        signal: AbortSignal.timeout(HTTP_PATIENCE_MS),
      });
      const { status, headers } = response;
      const text = await response.text();
      if (status !== 202 && !(status === 503 && headers.has('retry-after'))) {
        incidents.push(`${node?.name} answered ${status}: ${text}`);
      }
      return status === 202;
    } catch {
      return false;
    }
  }
}

async function producerFor(topic: Topic): Promise<(entries: Entry[]) => Promise<boolean>> {
  const producer: Producer = await connectProducer(topic.brokers, { retry: { retries: 2 } });
  onCleanUp(() => producer.disconnect());
  return async (entries) => {
    const messages = entries.map(({ jobId, message }) => ({ key: jobId, value: JSON.stringify(message) }));
    try {
      await producer.connect();
      await producer.send({ topic: topic.name, messages });
      return true;
    } catch {
      return false;
    }
  };
}
