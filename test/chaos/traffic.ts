import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_KEY } from '../harness/index.js';
import type { Entry } from './ledger.js';
import type { Rig } from './rig.js';
import { PARTITIONS } from './topic-writer.js';

const TICK_MS = 100;
const LARGEST_BATCH = 500;
const HTTP_PATIENCE_MS = 5000;
const GIVE_UP_MS = 180_000;
const REPEATED_SHARE = 0.05;

/**
 * Publishes as a careful producer does: half of the messages over HTTP and half through Kafka, each until it is
 * acknowledged and never because of what became of it. A few go a second time, the other way.
 */
export class Traffic {
  private readonly forHttp: Entry[] = [];
  private readonly forPartitions = Array.from({ length: PARTITIONS }, (): Entry[] => []);
  private ended = false;
  private turn = 0;

  /** `first` is the number of the first message, for traffic that follows other traffic. */
  constructor(
    private readonly rig: Rig,
    private readonly first = 0,
  ) {}

  /** Makes `rate` messages a second until `isEnough`, and resolves when all are acknowledged. */
  async run(rate: number, isEnough: (made: number) => boolean): Promise<void> {
    await Promise.all([
      this.make(rate, isEnough),
      this.publish('HTTP', this.forHttp, (entries) => this.post(entries)),
      this.publish('HTTP', this.forHttp, (entries) => this.post(entries)),
      ...this.forPartitions.map((waiting, partition) =>
        this.publish(`partition ${partition}`, waiting, (entries) => this.rig.writer.send(partition, entries)),
      ),
    ]);
  }

  private async make(rate: number, isEnough: (made: number) => boolean): Promise<void> {
    const { dice, ledger } = this.rig;
    const start = performance.now();
    for (let n = 0; !isEnough(n); n++) {
      if (n > ((performance.now() - start) * rate) / 1000) await sleep(TICK_MS);
      const entry = ledger.entry(this.first + n);
      const isRepeated = dice.roll(`repeated ${n}`) < REPEATED_SHARE;
      if (n % 2 === 0 || isRepeated) this.forHttp.push(entry);
      if (n % 2 === 1 || isRepeated) this.forPartitions[Math.floor(n / 2) % PARTITIONS]?.push(entry);
    }
    this.ended = true;
  }

  private async publish(way: string, waiting: Entry[], send: (entries: Entry[]) => Promise<boolean>): Promise<void> {
    while (!this.ended || waiting.length > 0) {
      const entries = waiting.splice(0, LARGEST_BATCH);
      const giveUpAt = performance.now() + GIVE_UP_MS;
      while (entries.length > 0 && !(await send(entries))) {
        if (performance.now() > giveUpAt) throw new Error(`Nothing was accepted by ${way} for ${GIVE_UP_MS} ms`);
        await sleep(TICK_MS);
      }
      if (entries.length < LARGEST_BATCH) await sleep(TICK_MS);
    }
  }

  /**
   * To each server in turn. A server that is there may answer only 202, 503 with Retry-After, or 408. The last is for a
   * connection on which it has read no request for 10 s, which a pause of the server brings about.
   */
  private async post(entries: Entry[]): Promise<boolean> {
    const { nodes, ledger, incidents } = this.rig;
    const node = nodes[this.turn++ % nodes.length];
    const sentAt = Date.now();
    try {
      const response = await fetch(`${node?.api.url}/v1/messages`, {
        method: 'POST',
        headers: { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json' },
        body: JSON.stringify(entries.map(({ message }) => message)),
        signal: AbortSignal.timeout(HTTP_PATIENCE_MS),
      });
      const { status, headers } = response;
      const text = await response.text();
      if (status !== 202 && status !== 408 && !(status === 503 && headers.has('retry-after'))) {
        incidents.push(`${node?.name} answered ${status}: ${text}`);
      }
      if (status === 202) ledger.acceptFromHttp(entries, sentAt);
      return status === 202;
    } catch {
      return false;
    }
  }
}
