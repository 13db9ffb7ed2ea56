import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Pool } from 'undici';
import { ADMIN_KEY, BIN, onCleanUp, temporaryFolder, TEST_ENV, waitFor } from '../../test/harness/index.js';
import { inParallel, secretOf, type BenchMessage } from './workload.js';

const HEADERS = { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json' };

export interface Program {
  /** The path of Node. Default: this process's. */
  node?: string;
  /** Default: this checkout's. */
  command?: string;
}

/** A server process with default settings, logging to a file. */
export class Service {
  private readonly pool: Pool;

  private constructor(
    private readonly child: ChildProcess,
    readonly url: string,
  ) {
    this.pool = new Pool(url);
  }

  static async start(
    env: Record<string, string>,
    { node = process.execPath, command = BIN }: Program = {},
  ): Promise<Service> {
    const folder = temporaryFolder('bench');
    const logFile = join(folder, 'log');
    const flags = process.env.BENCH_NODE_FLAGS?.split(' ') ?? [];
    const child = spawn(node, [...flags, command, 'serve'], {
      cwd: folder,
      env: { PATH: process.env.PATH, SENDING_THREADS: process.env.BENCH_SENDING_THREADS, ...TEST_ENV, ...env },
      stdio: ['ignore', openSync(logFile, 'w'), 'inherit'],
    });
    onCleanUp(() => void child.kill('SIGKILL'));
    const [, url = ''] = await waitFor(() => /"url":"([^"]+)".*"listening"/.exec(readFileSync(logFile, 'utf8')));
    return new Service(child, url);
  }

  get pid(): number {
    return this.child.pid ?? 0;
  }

  async request(method: string, path: string, body?: string): Promise<string> {
    const answer = await this.pool.request({ method, path, body, headers: HEADERS });
    const text = await answer.body.text();
    if (answer.statusCode >= 300) throw new Error(`${method} ${path} answered ${answer.statusCode}: ${text}`);
    return text;
  }

  /** Gives each account its secret and one endpoint: `<base>/<account>`, with any other `fields`. */
  addAccounts(accounts: string[], base: string | ((account: string) => string), fields: object = {}): Promise<void> {
    return inParallel(accounts, 4, async (account) => {
      await this.request('PUT', `/v1/accounts/${account}`, JSON.stringify({ secret: secretOf(account) }));
      await this.request(
        'POST',
        `/v1/accounts/${account}/endpoints`,
        JSON.stringify({ url: `${typeof base === 'string' ? base : base(account)}/${account}`, ...fields }),
      );
    });
  }

  publish(arrays: Iterable<BenchMessage[]>): Promise<void> {
    return inParallel(arrays, 2, (array) => this.request('POST', '/v1/messages', JSON.stringify(array)));
  }

  /** One message a request, over 64 connections. */
  publishSingly(arrays: BenchMessage[][]): Promise<void> {
    return inParallel(arrays.flat(), 64, (one) => this.request('POST', '/v1/messages', JSON.stringify(one)));
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    await this.pool.destroy();
    this.child.kill(signal);
    await once(this.child, 'exit');
  }
}
