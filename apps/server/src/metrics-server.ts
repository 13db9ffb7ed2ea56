import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { prometheusContentType } from 'prom-client';
import { problem, PROBLEM_TYPE, type Metrics } from '#platform';
import { cannotListen, closeAtOnce, portOf, urlOf } from './listening.js';
import { pathToRead, send } from './plain-http.js';

async function answer(request: IncomingMessage, response: ServerResponse, metrics: Metrics): Promise<void> {
  if (pathToRead(request, '') === '/metrics') return send(response, 200, prometheusContentType, await metrics.text());
  send(response, 404, PROBLEM_TYPE, JSON.stringify(problem(404, 'METRICS_PORT serves only GET /metrics.')));
}

/** Serves /metrics, and nothing else, on METRICS_PORT. */
export class MetricsServer {
  private readonly server = createServer();
  private listening: Promise<unknown> | null = null;

  constructor(
    private readonly host: string,
    private readonly port: number,
  ) {}

  /** Gives the URL. A later call changes whose metrics are served, and keeps the port open. */
  async serve(metrics: Metrics): Promise<string> {
    this.server.removeAllListeners('request').on('request', (request, response) => {
      answer(request, response, metrics).catch(() => response.destroy());
    });
    this.listening ??= once(this.server.listen(this.port, this.host), 'listening');
    await this.listening.catch(cannotListen('METRICS_PORT'));
    return `${urlOf(this.host, portOf(this.server))}/metrics`;
  }

  async close(): Promise<void> {
    if (this.server.listening) await closeAtOnce(this.server);
  }
}
