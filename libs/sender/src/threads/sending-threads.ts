import { LRUCache } from 'lru-cache';
import type { AttemptResult } from '../attempt-result.js';
import type { OutgoingRequest } from '../exchange.js';
import { type Transport, type TransportOptions, USUAL_MAX_IDLE } from '../transport.js';
import { SendingThread } from './sending-thread.js';

/** Another thread has no TLS session for the peer at first, so it helps only when the peer's own is this much busier. */
const WORTH_HELPING = 8;

interface Placing {
  home: SendingThread;
  closes: boolean;
}

/**
 * Deals requests to worker threads. Each peer has a home thread, which holds its connections, its TLS session and its rate
 * limits. A peer that closes after each answer needs a handshake for every request, and may keep all threads busy.
 */
export class SendingThreads implements Transport {
  readonly #threads: [SendingThread, ...SendingThread[]];
  readonly #placings = new LRUCache<string, Placing>({ max: 20_000 });
  #placed = 0;

  constructor(wanted: number, options: TransportOptions, onFailure?: (error: Error) => void) {
    const { policy, timeoutMs, proxy, ca, maxIdleConnections = USUAL_MAX_IDLE } = options;
    // Whether the proxy or a receiver is at fault is judged by how all other requests fare, so one thread must see them all.
    const count = proxy ? 1 : wanted;
    const settings = { rules: policy.rules, timeoutMs, proxy, ca, maxIdleConnections: maxIdleConnections / count };
    this.#threads = [new SendingThread(settings, onFailure)];
    while (this.#threads.length < count) this.#threads.push(new SendingThread(settings, onFailure));
  }

  exchange(request: OutgoingRequest): Promise<AttemptResult> {
    const placing = this.#placingOf(request.peer.poolKey);
    const thread = placing.closes && !request.rateLimit ? this.#helperOf(placing.home) : placing.home;
    return new Promise((resolve) =>
      thread.exchange(request, (result, closes) => {
        placing.closes = closes;
        resolve(result);
      }),
    );
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.close()));
  }

  #placingOf(poolKey: string): Placing {
    let placing = this.#placings.get(poolKey);
    if (!placing) {
      placing = { home: this.#threads[this.#placed++ % this.#threads.length] ?? this.#threads[0], closes: false };
      this.#placings.set(poolKey, placing);
    }
    return placing;
  }

  #helperOf(home: SendingThread): SendingThread {
    return this.#threads.find(({ inFlight }) => inFlight + WORTH_HELPING < home.inFlight) ?? home;
  }
}
