import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { isIPv6 } from 'node:net';

export interface LocalServer {
  url: string;
  port: number;
  close(): Promise<void>;
}

/** An HTTP server, on a free loopback port unless told otherwise. Closing it cuts its connections. */
export async function startLocalServer(listener: RequestListener, port = 0, host = '127.0.0.1'): Promise<LocalServer> {
  const server = createServer(listener).listen(port, host);
  await once(server, 'listening');
  const address = server.address();
  const bound = typeof address === 'object' && address ? address.port : port;
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${bound}`,
    port: bound,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

/** `preferred` if nothing on this machine has it, else a port that is free now. */
export async function freePort(preferred: number): Promise<number> {
  const ignore = (): void => undefined;
  const probe = await startLocalServer(ignore, preferred).catch(() => startLocalServer(ignore));
  await probe.close();
  return probe.port;
}
