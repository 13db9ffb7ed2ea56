import { connect as connectTcp, isIP, type Socket } from 'node:net';
import { connect as connectTls, type SecureContext } from 'node:tls';
import type { AddressPolicy } from './address-policy.js';
import { AddressRace } from './address-race.js';
import { BlockedAddressError, type Stage } from './failure.js';
import { hostAndPort, serverName } from './host-and-port.js';
import type { Peer } from './peer.js';
import type { EgressProxy } from './proxy/egress-proxy.js';
import type { Lookup } from './resolve-name.js';

export interface Network {
  policy: AddressPolicy;
  lookup: Lookup;
  secureContext: SecureContext;
  /** With a proxy, no socket is opened to anything else. */
  proxy: EgressProxy | null;
}

/** Whoever has the connection at present: an exchange, or the pool while it is idle. */
export interface ConnectionHolder {
  onData(bytes: Buffer, connection: Connection): void;
  /** The connection has closed or could not be made. `cause` is null when the receiver closed it in good order. */
  onClose(cause: unknown, connection: Connection): void;
}

/** One keep-alive socket to a peer, opened only to addresses that the policy allows. It carries one request at a time. */
export class Connection {
  stage: Stage = 'resolving';
  #race: AddressRace | null = null;
  #socket: Socket | null = null;
  #destroyed = false;

  constructor(
    readonly peer: Peer,
    private readonly network: Network,
    public holder: ConnectionHolder,
  ) {}

  /** Part of the request has not yet been handed to the operating system. */
  get isWriting(): boolean {
    return this.#socket !== null && this.#socket.writableLength > 0;
  }

  /** Calls `onOpen` when a request can be written. The holder hears of a failure, never before this has returned. */
  open(onOpen: () => void): void {
    this.#connect(onOpen).catch(this.#close);
  }

  write(request: Buffer, onWritten: () => void): void {
    this.#socket?.write(request, onWritten);
  }

  /** The holder hears nothing after this. */
  destroy(): void {
    this.#destroyed = true;
    this.#race?.cancel();
    this.#socket?.destroy();
  }

  async #connect(onOpen: () => void): Promise<void> {
    const { host, port, secure } = hostAndPort(new URL(this.peer.origin));
    // The socket connects to exactly what was judged here, so DNS cannot answer differently in between.
    const addresses = await this.#allowedAddresses(host, secure);
    if (this.#destroyed) return;

    const ready = (): void => {
      this.stage = 'connected';
      onOpen();
    };
    const onConnect = (socket: Socket): void => {
      this.#race = null;
      this.#listenTo(secure ? this.#startTls(socket, host).once('secureConnect', ready) : socket);
      if (!secure) ready();
    };
    const { proxy } = this.network;
    this.stage = 'connecting';
    this.#race = proxy
      ? new AddressRace(addresses, {
          connect: (address) => proxy.tunnelTo(address, port),
          onConnect: ({ socket }) => onConnect(socket.resume()),
          onFailure: this.#close,
        })
      : new AddressRace(addresses, {
          connect: (address) => connectTcp({ host: address, port, noDelay: true }),
          onConnect,
          onFailure: this.#close,
        });
  }

  #startTls(socket: Socket, host: string): Socket {
    this.stage = 'handshaking';
    const secured = connectTls({
      socket,
      host,
      servername: serverName(host),
      secureContext: this.peer.secureContext ?? this.network.secureContext,
      rejectUnauthorized: true,
      ALPNProtocols: ['http/1.1'],
    });
    // The first key exists once both sides have agreed on a version and a cipher. The key itself is not looked at.
    return secured.once('keylog', () => (this.stage = 'authenticating'));
  }

  #listenTo(socket: Socket): void {
    // An attempt's deadline keeps the process alive. An idle socket must not.
    this.#socket = socket.unref();
    socket.on('data', (bytes: Buffer) => {
      if (!this.#destroyed) this.holder.onData(bytes, this);
    });
    socket.on('error', this.#close);
    socket.on('end', () => this.#close(null));
    socket.on('close', () => this.#close(null));
  }

  readonly #close = (cause: unknown): void => {
    if (this.#destroyed) return;
    this.destroy();
    this.holder.onClose(cause, this);
  };

  async #allowedAddresses(host: string, secure: boolean): Promise<string[]> {
    if (this.network.proxy?.resolves && isIP(host) === 0) {
      if (secure || this.network.policy.allowsSomeHttp) return [host];
      throw new BlockedAddressError('needs_https');
    }
    const allowed: string[] = [];
    let refused: BlockedAddressError | null = null;
    for (const address of isIP(host) === 0 ? await this.network.lookup(host) : [host]) {
      const refusal = this.network.policy.refusal(address, secure);
      if (refusal === null) allowed.push(address);
      else refused ??= new BlockedAddressError(refusal);
    }
    if (allowed.length === 0) throw refused ?? Object.assign(new Error('The host has no address'), { code: 'ENODATA' });
    return allowed;
  }
}
