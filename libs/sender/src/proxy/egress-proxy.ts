import { connect as connectTcp, isIP, type Socket } from 'node:net';
import { connect as connectTls, type SecureContext } from 'node:tls';
import { LRUCache } from 'lru-cache';
import { AddressRace } from '../address-race.js';
import type { AttemptResult } from '../attempt-result.js';
import { basicCredentials } from '../basic-credentials.js';
import { hostAndPort, serverName } from '../host-and-port.js';
import { blameOn, proxyFault } from '../own-fault.js';
import { SharedCheck } from '../shared-check.js';
import { tunnelRefusal } from './tunnel-refusal.js';
import { Tunnel } from './tunnel.js';

/** Both are shortened to fit a short REQUEST_TIMEOUT. The patience must fit into a lease's margin. */
const SLOW_TUNNEL_MS = 1000;
const PATIENCE_MS = 3000;
/** Not a valid request, so the proxy itself refuses it at once, and connects to nothing. */
const SIGN_OF_LIFE_REQUEST = 'PING\r\n\r\n';
/** So many of the hosts that were reached last are tried again, to see whether the proxy reaches any. */
const HOSTS_REMEMBERED = 4;
/** That opens a connection to a customer's server, so it is not done often. */
const RECHECK_SPACING_MS = 500;

export interface ProxyOptions {
  /** http or https, with a user name and password if the proxy wants them. */
  url: string;
  /** The proxy is given host names, and the address policy judges only URLs that hold an IP address. */
  resolves: boolean;
}

/**
 * Opens tunnels through an HTTP proxy, and tells its failures from the receivers'. Plain http is tunnelled too: a
 * proxy that forwarded such a request would resolve the name again, and its own answers would pass for the receiver's.
 */
export class EgressProxy {
  readonly resolves: boolean;
  readonly #url: URL;
  readonly #authorization: string;
  readonly #slowMs: number;
  readonly #patienceMs: number;
  readonly #reached = new LRUCache<string, true>({ max: HOSTS_REMEMBERED });
  readonly #isAlive = new SharedCheck(() => this.#answersAtAll(), 0);
  readonly #reachesHosts = new SharedCheck(() => this.#reachesKnownHost(), RECHECK_SPACING_MS);
  #answeredAt = -Infinity;
  /** The status with which it last refused a tunnel, if it has opened none since. */
  #refusedWith: number | null = null;

  constructor(
    options: ProxyOptions,
    private readonly secureContext: SecureContext,
    attemptTimeoutMs: number,
  ) {
    this.resolves = options.resolves;
    this.#url = new URL(options.url);
    const credentials = basicCredentials(this.#url);
    this.#authorization = credentials === null ? '' : `Proxy-Authorization: ${credentials}\r\n`;
    this.#slowMs = Math.min(SLOW_TUNNEL_MS, attemptTimeoutMs * 0.2);
    this.#patienceMs = Math.min(PATIENCE_MS, attemptTimeoutMs * 0.6);
  }

  tunnelTo(host: string, port: number): Tunnel {
    return this.#tunnelTo(`${isIP(host) === 6 ? `[${host}]` : host}:${port}`);
  }

  /** A failure through the proxy looks the same whichever end failed. It is the receiver's if the proxy works for others. */
  async assignBlame(result: AttemptResult): Promise<AttemptResult> {
    if (result.stoppedAt === 'connecting') {
      if (await this.#reachesHosts.passes()) return result;
      const how = this.#refusedWith === null ? 'times out' : `answers ${this.#refusedWith}`;
      return blameOn(proxyFault(`${how} for every destination that was tried`), result);
    }
    const isCutOff = result.error === 'connection_reset' || result.error === 'timeout';
    // A proxy may hang up on what is not a valid request, and work all the same.
    if (!isCutOff || (await this.#isAlive.passes()) || (await this.#reachesHosts.passes())) return result;
    return blameOn(proxyFault('went away during a request', true), result);
  }

  #tunnelTo(authority: string): Tunnel {
    const request = `CONNECT ${authority} HTTP/1.1\r\nHost: ${authority}\r\n${this.#authorization}\r\n`;
    const tunnel = new Tunnel(this.#connect(), request, (status, headers) => {
      this.#answeredAt = performance.now();
      this.#refusedWith = status < 300 ? null : status;
      if (status >= 300) return tunnelRefusal(status, headers);
      this.#reached.set(authority, true);
      return null;
    });

    // A proxy that hangs is as silent as one that waits for a dead host. Only the first ignores other requests too.
    const startedAt = performance.now();
    const slow = setTimeout(() => {
      if (this.#answeredAt > startedAt) return;
      void this.#isAlive.passes().then((isAlive) => isAlive || tunnel.fail(proxyFault('does not answer')));
    }, this.#slowMs);
    return tunnel.once('settled', () => clearTimeout(slow));
  }

  /** False too while it has reached none: nothing then shows that the proxy works, and waiting costs a customer least. */
  #reachesKnownHost(): Promise<boolean> {
    return new Promise((resolve) => {
      const patience = this.#afterPatience(() => {
        race.cancel();
        resolve(false);
      });
      const settle = (tunnel: Tunnel | null): void => {
        clearTimeout(patience);
        tunnel?.destroy();
        resolve(tunnel !== null);
      };
      const race = new AddressRace<Tunnel>([...this.#reached.keys()], {
        connect: (authority) => this.#tunnelTo(authority),
        onConnect: settle,
        onFailure: () => settle(null),
      });
    });
  }

  #answersAtAll(): Promise<boolean> {
    return new Promise((resolve) => {
      const socket = this.#connect();
      const patience = this.#afterPatience(() => socket.destroy());
      // Only an answer counts: a load balancer in front of a dead proxy takes the connection, and then closes it.
      socket.on('data', () => {
        resolve(true);
        socket.destroy();
      });
      socket.on('error', () => resolve(false));
      socket.on('close', () => {
        clearTimeout(patience);
        resolve(false);
      });
      socket.write(SIGN_OF_LIFE_REQUEST);
    });
  }

  /** The operator chose this address, so the address policy does not judge it. */
  #connect(): Socket {
    const { host, port, secure } = hostAndPort(this.#url);
    const socket = secure
      ? connectTls({
          host,
          port,
          servername: serverName(host),
          secureContext: this.secureContext,
          rejectUnauthorized: true,
        })
      : connectTcp({ host, port });
    let isConnected = false;
    const patience = this.#afterPatience(() => {
      if (!isConnected) socket.destroy(Object.assign(new Error('The proxy took no connection'), { code: 'ETIMEDOUT' }));
    });
    socket.once(secure ? 'secureConnect' : 'connect', () => (isConnected = true));
    return socket.once('close', () => clearTimeout(patience)).setNoDelay();
  }

  /** Timers run before sockets are read. After a stall of this process, what is already waiting must be read first. */
  #afterPatience(giveUp: () => void): NodeJS.Timeout {
    return setTimeout(() => setImmediate(giveUp), this.#patienceMs);
  }
}
