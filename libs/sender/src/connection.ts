import { connect as connectTcp, isIP, type Socket } from 'node:net';
import { connect as connectTls, type SecureContext, TLSSocket } from 'node:tls';
import type { AddressPolicy } from './address-policy.js';
import { AddressRace } from './address-race.js';
import { BlockedAddressError, type Stage } from './failure.js';
import { hostAndPort, serverName } from './host-and-port.js';
import { withoutCertificate } from './openssl-internals.js';
import type { Peer } from './peer.js';
import type { EgressProxy } from './proxy/egress-proxy.js';
import type { Addresses, Lookup } from './resolve-name.js';
import { type TlsSessions, TRUSTED_MS } from './tls-sessions.js';

/** Shorter than the time after which any common firewall forgets a silent connection. */
const KEEP_ALIVE_AFTER_MS = 15_000;

export interface Network {
  policy: AddressPolicy;
  lookup: Lookup;
  secureContext: SecureContext;
  sessions: TlsSessions;
  /** With a proxy, no socket is opened to anything else. */
  proxy: EgressProxy | null;
}

export interface Opening {
  overTls12: boolean;
  /** A TLS session from an earlier connection may stand in for the check of the certificate. */
  mayResume: boolean;
}

/** Whoever has the connection at present: an exchange, or the pool while it is idle. */
export interface ConnectionHolder {
  onData(bytes: Buffer): void;
  /** The connection has closed or could not be made. `cause` is null when the receiver closed it in good order. */
  onClose(cause: unknown): void;
}

/** One keep-alive socket to a peer, opened only to addresses that the policy allows. It carries one request at a time. */
export class Connection {
  stage: Stage = 'resolving';
  /** By `performance.now()`. It takes no request after this. */
  trustedUntil = performance.now() + TRUSTED_MS;
  /** Its first request has not ended. */
  isNew = true;
  /** How long it had been idle when it was last wanted. */
  idleMs = 0;
  /** It offered a TLS session and the handshake failed, so nothing was sent and a full handshake may yet work. */
  failedToResume = false;
  #offersSession = false;
  #race: AddressRace | null = null;
  #socket: Socket | null = null;
  #destroyed = false;

  constructor(
    readonly peer: Peer,
    private readonly network: Network,
    public holder: ConnectionHolder,
    private readonly opening: Opening,
  ) {}

  /** We have a client certificate, and the TLS 1.3 handshake did not ask for it. */
  get withheldCertificate(): boolean {
    const socket = this.#socket;
    if (!this.peer.presentsCertificate || !(socket instanceof TLSSocket) || this.#destroyed) return false;
    // A client learns the server's signature algorithms only from its request for a certificate.
    return socket.getProtocol() === 'TLSv1.3' && socket.getSharedSigalgs().length === 0;
  }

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

  /** TCP's own probes keep a firewall from forgetting the idle connection, and close it if one has. */
  keepPathOpen(): void {
    this.#socket?.setKeepAlive(true, KEEP_ALIVE_AFTER_MS);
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
    const { found, late } = await this.#allowedAddresses(host, secure);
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
      ? new AddressRace(found, {
          late,
          connect: (address) => proxy.tunnelTo(address, port),
          onConnect: ({ socket }) => onConnect(socket.resume()),
          onFailure: this.#close,
        })
      : new AddressRace(found, {
          late,
          connect: (address) => connectTcp({ host: address, port, noDelay: true }),
          onConnect,
          onFailure: this.#close,
        });
  }

  #startTls(socket: Socket, host: string): Socket {
    this.stage = 'handshaking';
    const { poolKey, presentsCertificate } = this.peer;
    const { sessions } = this.network;
    // Only a full handshake shows whether the server asks for the client certificate, and still accepts it.
    const keepsSessions = !presentsCertificate && !this.opening.overTls12;
    const session = keepsSessions && this.opening.mayResume ? sessions.find(poolKey) : undefined;
    this.#offersSession = session !== undefined;
    const offersClassicalOnly = session?.choseClassical === true;
    const usualContext = offersClassicalOnly ? sessions.classicalContext : this.network.secureContext;
    const secured = connectTls({
      session: session?.data,
      socket,
      host,
      servername: serverName(host),
      secureContext: this.peer.secureContext(this.opening.overTls12) ?? usualContext,
      rejectUnauthorized: true,
      ALPNProtocols: ['http/1.1'],
    });
    let choseClassical = false;
    secured.once('secureConnect', () => {
      const resumed = secured.isSessionReused() ? session : undefined;
      if (resumed) this.trustedUntil = resumed.trustedUntil;
      choseClassical = offersClassicalOnly ? resumed !== undefined : agreedOnClassical(secured);
    });
    // Node gives a session only after `secureConnect`, and so only from a certificate that it has accepted.
    if (keepsSessions) {
      secured.once('session', (whole) => {
        const data = secured.getProtocol() === 'TLSv1.3' ? withoutCertificate(whole) : whole;
        sessions.keep(poolKey, { data, trustedUntil: this.trustedUntil, choseClassical });
      });
    }
    // The first key exists once both sides have agreed on a version and a cipher. The key itself is not looked at.
    return secured.once('keylog', () => (this.stage = 'authenticating'));
  }

  #listenTo(socket: Socket): void {
    // An attempt's deadline keeps the process alive. An idle socket must not.
    this.#socket = socket.unref();
    socket.on('data', (bytes: Buffer) => {
      if (!this.#destroyed) this.holder.onData(bytes);
    });
    socket.on('error', this.#close);
    socket.on('end', () => this.#close(null));
    socket.on('close', () => this.#close(null));
  }

  readonly #close = (cause: unknown): void => {
    if (this.#destroyed) return;
    const isUntrusted = this.#socket instanceof TLSSocket && Boolean(this.#socket.authorizationError);
    this.failedToResume = this.#offersSession && this.stage !== 'connected' && !isUntrusted;
    if (this.failedToResume) this.network.sessions.refuse(this.peer.poolKey);
    this.destroy();
    this.holder.onClose(cause);
  };

  async #allowedAddresses(host: string, secure: boolean): Promise<Addresses> {
    const { proxy, policy, lookup } = this.network;
    if (isIP(host) !== 0) return this.#allowedOf({ found: [host] }, secure);
    if (!proxy?.resolves) return this.#allowedOf(await lookup(host), secure);
    if (secure || policy.allowsAnyHttp) return { found: [host] };
    // Plain http is for the allowed networks alone, and only our own lookup can show that a name leads there.
    const addresses = policy.allowsSomeHttp ? await lookup(host).catch(() => null) : null;
    if (addresses === null) throw new BlockedAddressError('needs_https');
    await this.#allowedOf(addresses, secure);
    return { found: [host] };
  }

  async #allowedOf({ found, late }: Addresses, secure: boolean): Promise<Addresses> {
    const { policy } = this.network;
    const isAllowed = (address: string): boolean => policy.refusal(address, secure) === null;
    const allowed = found.filter(isAllowed);
    if (allowed.length > 0) return { found: allowed, late: late?.then((more) => more.filter(isAllowed)) };
    if (late) return this.#allowedOf({ found: [...found, ...(await late)] }, secure);
    const refusal = found[0] && policy.refusal(found[0], secure);
    throw refusal
      ? new BlockedAddressError(refusal)
      : Object.assign(new Error('The host has no address'), { code: 'ENODATA' });
  }
}

function agreedOnClassical(socket: TLSSocket): boolean {
  const exchange = socket.getEphemeralKeyInfo();
  return exchange !== null && 'type' in exchange && exchange.type === 'ECDH';
}
