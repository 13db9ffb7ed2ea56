import { AuditCalls } from './calls/audit.js';
import { Transport, type Call, type ClientOptions, type Method } from './transport.js';

/**
 * One method for each route. A refusal throws `ApiError`; no answer throws `ConnectionError`.
 * A call is repeated only when the service asks it to wait.
 */
export class Client extends AuditCalls {
  readonly #options: ClientOptions;
  readonly #transport: Transport;
  #everyCall: Pick<Call, 'signal' | 'idempotencyKey'> = {};

  constructor(options: ClientOptions) {
    super();
    this.#options = options;
    this.#transport = new Transport(options);
  }

  get url(): string {
    return this.#transport.url;
  }

  /** A client whose calls end when `signal` is aborted. */
  withSignal(signal: AbortSignal): Client {
    return this.#with({ signal });
  }

  /**
   * A client for one action, whose change carries this key. After a `ConnectionError`, repeat the call with the same
   * key: it is carried out once, and gives the first answer. Other clients make a new key for each call.
   */
  withIdempotencyKey(idempotencyKey: string): Client {
    if (!/^[ -~]{1,255}$/.test(idempotencyKey)) {
      throw new TypeError('An idempotency key must be 1 to 255 printable ASCII characters.');
    }
    return this.#with({ idempotencyKey });
  }

  protected exchange<Result>(method: Method, route: string, call: Call): Promise<{ body: Result; headers: Headers }> {
    return this.#transport.call(method, route, { ...this.#everyCall, ...call });
  }

  #with(everyCall: Pick<Call, 'signal' | 'idempotencyKey'>): Client {
    const client = new Client(this.#options);
    client.#everyCall = { ...this.#everyCall, ...everyCall };
    return client;
  }
}
