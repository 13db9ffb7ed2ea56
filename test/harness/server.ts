import type { Child, Exit } from './child.js';
import { temporaryFolder } from './cleanup.js';
import { spawnCli, type Env } from './cli.js';
import { createDatabase, createMigratedDatabase, sql } from './database.js';

export const ADMIN_KEY = 'admin-key-for-tests-only-0123456789abcdef';

/** The same for every server, so that several can share a database. */
export const TEST_ENV = {
  PORT: '0',
  HOST: '127.0.0.1',
  ADMIN_API_KEY: ADMIN_KEY,
  ENCRYPTION_KEY: Buffer.alloc(32, 1).toString('base64'),
  AUDIT_SIGNING_KEY: Buffer.alloc(32, 2).toString('base64'),
  ALLOWED_NETWORKS: '127.0.0.0/8,::1/128',
};

export interface ServerOptions {
  /** Over `TEST_ENV`. Without DATABASE_URL the server gets a new database: on the shared Postgres, or else embedded. */
  env?: Env;
  /** Use embedded Postgres even though a real one is there. */
  embedded?: boolean;
  cwd?: string;
  /** Another version's command. Default: this checkout's. */
  command?: string;
}

export interface RequestOptions {
  /** Default: the admin key. `null` sends none. */
  key?: string | null;
  headers?: Record<string, string>;
}

export interface Reply<Body = any> {
  status: number;
  headers: Headers;
  /** Parsed when the reply is JSON, and text otherwise. */
  body: Body;
}

/** The service's HTTP interface, as a client sees it. No status makes a request throw. */
export class Api {
  constructor(
    readonly url: string,
    readonly adminKey = ADMIN_KEY,
  ) {}

  /** A string or Buffer is sent as it is, and any other body as JSON. */
  async request<Body = any>(
    method: string,
    path: string,
    body?: unknown,
    { key = this.adminKey, headers }: RequestOptions = {},
  ): Promise<Reply<Body>> {
    const response = await fetch(this.url + path, {
      method,
      headers: {
        ...(key !== null && { authorization: `Bearer ${key}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = text !== '' && /[/+]json(;|$)/.test(response.headers.get('content-type') ?? '');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  get<Body = any>(path: string, options?: RequestOptions): Promise<Reply<Body>> {
    return this.request('GET', path, undefined, options);
  }

  post<Body = any>(path: string, body?: unknown, options?: RequestOptions): Promise<Reply<Body>> {
    return this.request('POST', path, body, options);
  }

  put<Body = any>(path: string, body?: unknown, options?: RequestOptions): Promise<Reply<Body>> {
    return this.request('PUT', path, body, options);
  }

  patch<Body = any>(path: string, body?: unknown, options?: RequestOptions): Promise<Reply<Body>> {
    return this.request('PATCH', path, body, options);
  }

  delete<Body = any>(path: string, options?: RequestOptions): Promise<Reply<Body>> {
    return this.request('DELETE', path, undefined, options);
  }

  /** Every item of a list, following `next_cursor`. */
  async list<Item = any>(path: string): Promise<Item[]> {
    const items: Item[] = [];
    const url = new URL(path, this.url);
    url.searchParams.set('limit', '1000');
    for (;;) {
      const { status, body } = await this.get(url.pathname + url.search);
      if (status !== 200) throw new Error(`GET ${path} answered ${status}: ${JSON.stringify(body)}`);
      items.push(...body.data);
      if (body.next_cursor === null || body.data.length === 0) return items;
      url.searchParams.set(url.pathname === '/v1/audit/events' ? 'after' : 'cursor', body.next_cursor);
    }
  }
}

function logLines(output: string): Record<string, any>[] {
  const completeLines = output.split('\n').slice(0, -1);
  return completeLines.filter((line) => line.startsWith('{"')).map((line) => JSON.parse(line));
}

/** A `serve` process. */
export class Server extends Api {
  constructor(
    url: string,
    readonly process: Child,
    /** Its whole environment: give it to `startServer` or `runCli` to work on the same database. */
    readonly env: Env,
  ) {
    super(url, env.ADMIN_API_KEY);
  }

  get logs(): Record<string, any>[] {
    return [...logLines(this.process.stdout), ...logLines(this.process.stderr)];
  }

  /** SQL on its database. Needs a real Postgres. */
  query<Row = any>(text: string, values?: unknown[]): Promise<Row[]> {
    if (!this.env.DATABASE_URL) throw new Error("The database is embedded. Guard the test with lacks('postgres').");
    return sql(this.env.DATABASE_URL, text, values);
  }

  signal(signal: NodeJS.Signals): void {
    this.process.signal(signal);
  }

  /** Sends the signal, SIGTERM by default, and waits for the exit. */
  stop(signal?: NodeJS.Signals): Promise<Exit> {
    return this.process.stop(signal);
  }
}

async function newStorage({ env, embedded, command }: ServerOptions): Promise<Env> {
  if (env?.DATABASE_URL || env?.DATA_DIR) return {};
  if (embedded || !process.env.TEST_DATABASE_URL) return { DATA_DIR: temporaryFolder('data') };
  // Another version must run its own migrations.
  return { DATABASE_URL: (await (command ? createDatabase() : createMigratedDatabase())).url };
}

/** Starts the built server and waits for its "listening" log line, so LOG_LEVEL must be `info` or finer. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const env = { ...TEST_ENV, ...(await newStorage(options)), ...options.env };
  const child = spawnCli(['serve'], { env, cwd: options.cwd, command: options.command });
  const listening = await child.waitUntil('listen', () =>
    logLines(child.output).find(({ msg }) => msg === 'listening'),
  );
  return new Server(listening.url, child, env);
}
