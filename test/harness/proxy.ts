import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { onCleanUp } from './cleanup.js';
import { freePort } from './free-port.js';

/** One proxied connection. */
export class Link {
  private frozen = false;

  constructor(
    private readonly client: Socket,
    private readonly upstream: Socket,
    onData: (link: Link, chunk: Buffer, from: 'client' | 'upstream') => void,
  ) {
    const directions = [
      [client, upstream, 'client'],
      [upstream, client, 'upstream'],
    ] as const;
    for (const [from, to, name] of directions) {
      from.setNoDelay().on('data', (chunk: Buffer) => {
        to.write(chunk);
        onData(this, chunk, name);
      });
      // 'close' follows every error.
      from.on('error', () => undefined).on('close', () => this.frozen || to.destroySoon());
    }
  }

  get isClosed(): boolean {
    return this.client.destroyed && this.upstream.destroyed;
  }

  cut(): void {
    this.client.destroy();
    this.upstream.destroy();
  }

  /** Nothing passes in either direction, not even a close. */
  freeze(): void {
    this.frozen = true;
    this.client.pause();
    this.upstream.pause();
  }

  thaw(): void {
    this.frozen = false;
    if (this.client.destroyed || this.upstream.destroyed) return this.cut();
    this.client.resume();
    this.upstream.resume();
  }
}

/** A TCP proxy between two loopback ports, for breaking the network on purpose. */
export class TcpProxy {
  /** Called after a chunk has been passed on: cutting the link on a client's COMMIT loses only the answer. */
  onData: ((link: Link, chunk: Buffer, from: 'client' | 'upstream') => void) | undefined;
  private mode: 'open' | 'frozen' | 'refusing' = 'open';
  private known: Link[] = [];
  private readonly server = createServer((client) => this.accept(client));

  constructor(
    readonly port: number,
    /** Change it to send new connections elsewhere. */
    public target: { host: string; port: number },
  ) {}

  get links(): Link[] {
    return (this.known = this.known.filter((link) => !link.isClosed));
  }

  /** The URL with this proxy in place of its host and port. */
  through(url: string): string {
    return Object.assign(new URL(url), { host: `127.0.0.1:${this.port}` }).href;
  }

  /** Drops the present connections. New ones work. */
  cut(): void {
    this.links.forEach((link) => link.cut());
  }

  /** Drops the present connections and every new one, until `restore`. */
  refuse(): void {
    this.mode = 'refusing';
    this.cut();
  }

  /** Leaves the present connections and every new one hanging, until `restore`. */
  freeze(): void {
    this.mode = 'frozen';
    this.links.forEach((link) => link.freeze());
  }

  restore(): void {
    this.mode = 'open';
    this.links.forEach((link) => link.thaw());
  }

  async listen(): Promise<void> {
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
  }

  async close(): Promise<void> {
    this.refuse();
    await new Promise((resolve) => this.server.close(resolve));
  }

  private accept(client: Socket): void {
    if (this.mode === 'refusing') return void client.destroy();
    const link = new Link(client, connect(this.target), (...seen) => this.onData?.(...seen));
    if (this.mode === 'frozen') link.freeze();
    this.known = [...this.links, link];
  }
}

/** Proxies a loopback port, or the host and port of a Postgres URL. */
export async function startProxy(target: number | string): Promise<TcpProxy> {
  const url = new URL(typeof target === 'number' ? `tcp://127.0.0.1:${target}` : target);
  const proxy = new TcpProxy(await freePort(), { host: url.hostname, port: Number(url.port || 5432) });
  await proxy.listen();
  onCleanUp(() => proxy.close());
  return proxy;
}
