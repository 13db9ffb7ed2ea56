import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { isIPv6 } from 'node:net';
import { prometheusContentType } from 'prom-client';
import { errorMessage, Metrics, problem, PROBLEM_TYPE, Readiness, SettingError, type Log } from '#platform';

export function cannotListen(cause: unknown): never {
  throw new SettingError(`PORT and HOST must give a free address of this machine: ${errorMessage(cause)}`, { cause });
}

export function portOf(server: Pick<Server, 'address'>): number {
  const address = server.address();
  return typeof address === 'object' && address ? address.port : 0;
}

export function urlOf(host: string, port: number): string {
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : isIPv6(host) ? `[${host}]` : host;
  return `http://${name}:${port}`;
}

async function answer(request: IncomingMessage, response: ServerResponse, metrics: Metrics): Promise<void> {
  const send = (status: number, type: string, body: string): void => {
    response.writeHead(status, {
      'content-type': type,
      connection: 'close',
      ...(status === 503 && { 'retry-after': '2' }),
    });
    response.end(body);
  };
  const isRead = request.method === 'GET' || request.method === 'HEAD';
  switch (isRead && request.url?.replace(/\/?(\?.*)?$/, '')) {
    case '/health/live':
      return send(200, 'application/json', JSON.stringify({ status: 'ok', checks: {} }));
    case '/health/ready':
      return send(503, 'application/json', JSON.stringify({ status: 'unavailable', checks: { database: 'down' } }));
    case '/metrics':
      return send(200, prometheusContentType, await metrics.text());
    default: {
      // Closing the connection under a client that is still sending would hide the answer from it.
      await once(request.resume(), 'end');
      const detail = 'The service is starting, and waits for its database. Send the request again shortly.';
      return send(503, PROBLEM_TYPE, JSON.stringify(problem(503, detail)));
    }
  }
}

/** Holds the service's port while the start waits for the database: alive, so it is not restarted, but not ready. */
export class WaitingServer {
  private server: Server | null = null;
  private opening: Promise<void> | null = null;

  /** If `port` is 0, it becomes the one that was picked, so that the service can take the same. */
  constructor(
    private readonly host: string,
    public port: number,
    private readonly log: Log,
  ) {}

  open(): Promise<void> {
    return (this.opening ??= this.listen());
  }

  async close(): Promise<void> {
    await this.opening?.catch(() => undefined);
    const { server } = this;
    this.server = this.opening = null;
    if (!server) return;
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  }

  private async listen(): Promise<void> {
    const readiness = new Readiness();
    readiness.register('database', () => 'the start waits for it');
    const metrics = new Metrics(this.log, readiness);
    const server = createServer((request, response) => {
      answer(request, response, metrics).catch(() => response.destroy());
    });
    await once(server.listen(this.port, this.host), 'listening').catch(cannotListen);
    this.server = server;
    this.port = portOf(server);
    this.log.info({ url: urlOf(this.host, this.port) }, 'answering health checks until the database is ready');
  }
}
