import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { Metrics, problem, PROBLEM_TYPE, Readiness, type Log, type Settings } from '#platform';
import { cannotListen, closeAtOnce, portOf, urlOf } from './listening.js';
import type { MetricsServer } from './metrics-server.js';
import { pathToRead, send } from './plain-http.js';

/** Holds the service's port while the start waits for the database: alive, so it is not restarted, but not ready. */
export class WaitingServer {
  /** If PORT is 0, this becomes the one that was picked, so that the service can take the same. */
  port: number;
  private server: Server | null = null;
  private opening: Promise<void> | null = null;

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
    private readonly metricsServer: MetricsServer | null,
  ) {
    this.port = settings.port;
  }

  open(): Promise<void> {
    return (this.opening ??= this.listen());
  }

  async close(): Promise<void> {
    await this.opening?.catch(() => undefined);
    const { server } = this;
    this.server = this.opening = null;
    if (server) await closeAtOnce(server);
  }

  private async listen(): Promise<void> {
    const { host } = this.settings;
    const readiness = new Readiness();
    readiness.register('database', () => 'the start waits for it');
    const server = createServer((request, response) => {
      this.answer(request, response).catch(() => response.destroy());
    });
    await once(server.listen(this.port, host), 'listening').catch(cannotListen('PORT'));
    this.server = server;
    this.port = portOf(server);
    const metrics_url = await this.metricsServer?.serve(new Metrics(this.log, readiness));
    this.log.info({ url: urlOf(host, this.port), metrics_url }, 'answering health checks until the database is ready');
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const json = (status: number, body: object, type = 'application/json'): void =>
      send(response, status, type, JSON.stringify(body));
    switch (pathToRead(request, this.settings.publicPath)) {
      case '/health/live':
        return json(200, { status: 'ok', checks: {} });
      case '/health/ready':
        return json(503, { status: 'unavailable', checks: { database: 'down' } });
      default: {
        // Closing the connection under a client that is still sending would hide the answer from it.
        await once(request.resume(), 'end');
        const detail = 'The service is starting, and waits for its database. Send the request again shortly.';
        return json(503, problem(503, detail), PROBLEM_TYPE);
      }
    }
  }
}
