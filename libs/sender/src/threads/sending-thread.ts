import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { type AttemptResult, type Failure, unanswered } from '../attempt-result.js';
import type { OutgoingRequest } from '../exchange.js';
import { SHUT_DOWN } from '../failure.js';
import { threadFault } from '../own-fault.js';
import type { Answer, Order, ThreadSettings } from './messages.js';

/** Left to itself, V8 would take 96 MB. With half of this, copying the requests in flight takes a third of a busy thread's time. */
const YOUNG_HEAP_MB = 24;

export type Done = (result: AttemptResult, closes: boolean) => void;

/** One worker thread with a `LocalTransport`. It starts with its first request, and again with the first after a failure. */
export class SendingThread {
  #worker: Worker | null = null;
  /** Orders wait here until the thread is ready, so that none of them can have been sent if it fails before. */
  #isReady = false;
  readonly #outbox: Order[] = [];
  /** By id. Ids are used again, which keeps this a short array. */
  readonly #waiting: ({ done: Done; startedAt: number } | undefined)[] = [];
  readonly #freeIds: number[] = [];

  constructor(
    private readonly settings: ThreadSettings,
    private readonly onFailure?: (error: Error) => void,
  ) {}

  get inFlight(): number {
    return this.#waiting.length - this.#freeIds.length;
  }

  exchange(request: OutgoingRequest, done: Done): void {
    const { kind, peer, newConnection, startedAt, overTls12, rateLimit } = request;
    const { origin, tls, poolKey } = peer;
    const [id, bytes, at] = [
      this.#freeIds.pop() ?? this.#waiting.length,
      request.bytes.toString('latin1'),
      +request.at,
    ];
    this.#waiting[id] = { done, startedAt };
    const order = { id, kind, origin, tls, poolKey, bytes, newConnection, startedAt, at, overTls12, rateLimit };
    if (this.#outbox.push(order) === 1) queueMicrotask(this.#sendOrders);
  }

  async close(): Promise<void> {
    await this.#end(SHUT_DOWN)?.terminate();
  }

  readonly #sendOrders = (): void => {
    if (this.#outbox.length === 0) return;
    try {
      this.#worker ??= this.#start();
      if (this.#isReady) this.#worker.postMessage(this.#outbox.splice(0));
    } catch (error) {
      this.#fail(error as Error);
    }
  };

  #start(): Worker {
    const worker = new Worker(createRequire(import.meta.url).resolve('#sender/thread'), {
      workerData: this.settings,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    let cause = new Error('it stopped');
    // Node gives the messages that a thread had sent before it gives its exit.
    return worker
      .on('message', (answers: Answer[]) => worker === this.#worker && this.#receive(answers))
      .on('error', (error: Error) => (cause = error))
      .on('exit', () => worker === this.#worker && this.#fail(cause));
  }

  #receive(answers: Answer[]): void {
    for (const { id, result, body, closes } of answers) {
      if (body !== undefined) result.responseBody = Buffer.from(body, 'latin1');
      this.#waiting[id]?.done(result, closes);
      this.#waiting[id] = undefined;
      this.#freeIds.push(id);
    }
    if (this.#isReady) return;
    this.#isReady = true;
    this.#sendOrders();
  }

  #fail(cause: Error): void {
    void this.#end(threadFault(cause, this.#isReady))?.terminate();
    this.onFailure?.(cause);
  }

  /** Ends every request, and lets go of the worker. */
  #end(failure: Failure): Worker | null {
    const worker = this.#worker;
    this.#worker = null;
    this.#isReady = false;
    this.#outbox.length = this.#freeIds.length = 0;
    for (const waiting of this.#waiting.splice(0)) {
      waiting?.done(unanswered(failure, Math.round(performance.now() - waiting.startedAt)), false);
    }
    return worker;
  }
}
