import { LRUCache } from 'lru-cache';

/**
 * So many handshakes begin in one turn of the event loop, and the others wait for those under way to move on. A thread that
 * is short of CPU would otherwise hold hundreds of half-open connections, at 90 KB each, and finish none of them sooner.
 */
const HANDSHAKES_A_TURN = 8;
/** A peer counts as answering for this long. */
const LATELY_MS = 2000;

/**
 * Requests that need a handshake. Those of peers that have just answered wait apart from the rest, and the two take turns,
 * so that neither the start of a wide outage nor a few busy peers hold up the other kind.
 */
export class HandshakeLine {
  readonly #answeredLately = new LRUCache<string, true>({ max: 1000, ttl: LATELY_MS });
  readonly #answering: (() => void)[] = [];
  readonly #others: (() => void)[] = [];

  get length(): number {
    return this.#answering.length + this.#others.length;
  }

  noteAnswer(poolKey: string): void {
    this.#answeredLately.set(poolKey, true);
  }

  join(poolKey: string, begin: () => void): void {
    (this.#answeredLately.has(poolKey) ? this.#answering : this.#others).push(begin);
    if (this.length === 1) setImmediate(this.#beginSome);
  }

  readonly #beginSome = (): void => {
    for (let turn = 0; turn < HANDSHAKES_A_TURN; turn++) {
      const [first, second] = turn % 2 === 0 ? [this.#answering, this.#others] : [this.#others, this.#answering];
      (first.shift() ?? second.shift())?.();
    }
    if (this.length > 0) setImmediate(this.#beginSome);
  };
}
