import type { LookupAddress } from 'node:dns';
import { connect as connectTcp, isIP, type Socket, type TcpNetConnectOpts } from 'node:net';
import { connect as connectTls, type SecureContext } from 'node:tls';
import { type buildConnector, Client, type Dispatcher } from 'undici';
import type { AddressPolicy } from './address-policy.js';
import { BlockedAddressError, type Stage } from './failure.js';
import type { Lookup } from './resolve-name.js';

export interface Network {
  policy: AddressPolicy;
  lookup: Lookup;
  secureContext: SecureContext;
}

/**
 * A request that crosses the receiver's closing of an idle socket fails, so we close first: Gunicorn does after 2 s,
 * Node and Apache after 5 s. A `Keep-Alive` header may offer more.
 */
const IDLE_MS = 1500;
const MAX_IDLE_MS = 60_000;
/** Node's own 250 ms gives up on a healthy address on another continent. */
const NEXT_ADDRESS_AFTER_MS = 2000;

/** One keep-alive socket to an origin, opened only to addresses that the policy allows. It carries one request at a time. */
export class Connection {
  stage: Stage = 'connecting';
  readonly #client: Client;
  #socket: Socket | null = null;

  constructor(
    readonly origin: string,
    private readonly network: Network,
    private readonly onClose: (connection: Connection) => void,
  ) {
    this.#client = new Client(origin, {
      connect: (options, callback) => this.#connect(options, callback),
      keepAliveTimeout: IDLE_MS,
      keepAliveMaxTimeout: MAX_IDLE_MS,
      // Both restart at every byte. The attempt's own deadline does not.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  }

  dispatch(request: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler): void {
    this.#client.dispatch(request, handler);
  }

  destroy(): void {
    void this.#client.destroy();
    // undici does not know of a socket until it has connected.
    this.#socket?.destroy();
  }

  #connect({ hostname, protocol, port }: buildConnector.Options, callback: buildConnector.Callback): void {
    const secure = protocol === 'https:';
    const isName = isIP(hostname) === 0;
    this.stage = isName ? 'resolving' : 'connecting';
    const refusal = isName ? null : this.network.policy.refusal(hostname, secure);
    if (refusal !== null) return queueMicrotask(() => callback(new BlockedAddressError(refusal), null));

    const options: TcpNetConnectOpts = {
      host: hostname,
      port: Number(port) || (secure ? 443 : 80),
      autoSelectFamily: true,
      autoSelectFamilyAttemptTimeout: NEXT_ADDRESS_AFTER_MS,
      // The socket connects to exactly what was judged here, so DNS cannot answer differently in between.
      lookup: (name, _options, done) => {
        this.#allowedAddresses(name, secure).then(
          (addresses) => done(null, addresses),
          (error: Error) => done(error, []),
        );
      },
    };
    const socket = secure
      ? connectTls({
          ...options,
          servername: isName ? hostname.replace(/\.$/, '') : undefined,
          secureContext: this.network.secureContext,
          rejectUnauthorized: true,
          ALPNProtocols: ['http/1.1'],
        })
      : connectTcp(options);
    this.#socket = socket.setNoDelay(true);

    const fail = (error: Error): void => callback(error, null);
    socket.on('error', fail);
    socket.once('close', () => this.onClose(this));
    if (secure) socket.once('connect', () => (this.stage = 'handshaking'));
    socket.once(secure ? 'secureConnect' : 'connect', () => {
      this.stage = 'connected';
      socket.off('error', fail);
      callback(null, socket);
    });
  }

  async #allowedAddresses(hostname: string, secure: boolean): Promise<LookupAddress[]> {
    const allowed: LookupAddress[] = [];
    let refused: BlockedAddressError | null = null;
    for (const address of await this.network.lookup(hostname)) {
      const refusal = this.network.policy.refusal(address, secure);
      if (refusal === null) allowed.push({ address, family: isIP(address) });
      else refused ??= new BlockedAddressError(refusal);
    }
    if (allowed.length === 0) throw refused ?? Object.assign(new Error('The host has no address'), { code: 'ENODATA' });
    this.stage = 'connecting';
    return allowed;
  }
}
