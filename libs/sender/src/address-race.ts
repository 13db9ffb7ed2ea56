import type { EventEmitter } from 'node:events';

const NEXT_ADDRESS_AFTER_MS = 500;
/** A host may list any number of addresses, and each try holds a file descriptor. */
const MAX_TRIES_AT_ONCE = 4;

/** A socket, or a tunnel through a proxy. It emits `connect` or `error`. */
export interface Connecting extends EventEmitter {
  destroy(): this;
}

export interface RaceOptions<Try> {
  connect(address: string): Try;
  /** More addresses, which join the race when they come. It does not fail before then. Must not reject. */
  late?: Promise<string[]>;
  onConnect(socket: Try): void;
  /** Called when every address has failed, with an error for each. */
  onFailure(error: AggregateError): void;
}

/**
 * Connects to whichever address answers first. The next one is tried when a try fails or is slow, and the slow try goes
 * on meanwhile. Node's own `autoSelectFamily` would end it, and so lose a distant server whose other address is dead.
 */
export class AddressRace<Try extends Connecting = Connecting> {
  readonly #untried: string[];
  readonly #tries = new Set<Try>();
  readonly #errors: Error[] = [];
  #nextTry: NodeJS.Timeout | undefined;
  #awaitsLate: boolean;

  constructor(
    addresses: readonly string[],
    private readonly options: RaceOptions<Try>,
  ) {
    this.#untried = alternateFamilies(addresses);
    this.#awaitsLate = options.late !== undefined;
    void options.late?.then((late) => this.#join(late));
    this.#tryNext();
  }

  /** Ends every try that has not won. Neither callback is called afterwards. */
  cancel(): void {
    this.#awaitsLate = false;
    clearTimeout(this.#nextTry);
    for (const socket of this.#tries) socket.destroy();
    this.#tries.clear();
  }

  #join(late: readonly string[]): void {
    if (!this.#awaitsLate) return;
    this.#awaitsLate = false;
    this.#untried.push(...alternateFamilies([...late, ...this.#untried.splice(0)]));
    this.#tryNext();
  }

  #tryNext(): void {
    clearTimeout(this.#nextTry);
    const address = this.#untried.shift();
    if (address === undefined) {
      if (this.#tries.size === 0 && !this.#awaitsLate) this.options.onFailure(new AggregateError(this.#errors));
      return;
    }
    // To make room, the second oldest try goes. The oldest keeps the whole of the deadline.
    const [, secondOldest] = this.#tries;
    if (this.#tries.size >= MAX_TRIES_AT_ONCE && secondOldest !== undefined) this.#tries.delete(secondOldest.destroy());

    const socket = this.options.connect(address);
    this.#tries.add(socket);
    socket.on('error', (error: Error) => {
      if (!this.#tries.delete(socket)) return;
      this.#errors.push(error);
      this.#tryNext();
    });
    socket.once('connect', () => {
      this.#tries.delete(socket);
      this.cancel();
      this.options.onConnect(socket);
    });
    if (this.#untried.length > 0) {
      this.#nextTry = setTimeout(() => this.#tryNext(), NEXT_ADDRESS_AFTER_MS);
    }
  }
}

/** IPv4 and IPv6 take turns, so that a family with no working route delays the other by one try at most. */
function alternateFamilies(addresses: readonly string[]): string[] {
  const isInFirstFamily = (address: string): boolean => address.includes(':') === addresses[0]?.includes(':');
  const others = addresses.filter((address) => !isInFirstFamily(address));
  return [...addresses.filter(isInFirstFamily).flatMap((address) => [address, ...others.splice(0, 1)]), ...others];
}
