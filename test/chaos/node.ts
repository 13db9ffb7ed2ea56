import { setTimeout as sleep } from 'node:timers/promises';
import { Api, spawnCli, type Child, type Env, type TcpProxy } from '../harness/index.js';

const MOST_TRIES_TO_START = 10;
const STOP_PATIENCE_MS = 60_000;

/** One place in the cluster: a port, a link to Postgres of its own, and whichever server process holds it now. */
export class Node {
  readonly api: Api;
  /** Starts that failed because a fault hit them, and were made again as a supervisor would. */
  failedStarts = 0;
  private process: Child | undefined;
  private readonly past: Child[] = [];
  private turns: Promise<unknown> = Promise.resolve();

  constructor(
    readonly name: string,
    readonly env: Env,
    readonly link: TcpProxy,
    private readonly incidents: string[],
  ) {
    this.api = new Api(`http://127.0.0.1:${env.PORT}`);
  }

  /** What all of its processes have printed. */
  get output(): string {
    return this.past.map((child) => child.output).join('');
  }

  /** Keeps two faults from stopping and starting this node at once. */
  alone<T>(work: () => Promise<T>): Promise<T> {
    const done = this.turns.then(work);
    this.turns = done.catch(() => undefined);
    return done;
  }

  async start(): Promise<void> {
    for (let tries = 1; ; tries++) {
      const child = spawnCli(['serve'], { env: this.env });
      this.past.push(child);
      try {
        await child.waitUntil('listen', async () => (await this.api.get('/health/live')).status === 200);
        this.process = child;
        return;
      } catch (error) {
        if (child.isRunning || tries === MOST_TRIES_TO_START) throw error;
        this.failedStarts++;
      }
    }
  }

  signal(signal: NodeJS.Signals): void {
    this.process?.signal(signal);
  }

  /** Notes it if the process had already exited, or if SIGTERM does not end it with 0. */
  async stop(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    const child = this.process;
    if (!child) return;
    const note = (what: string): unknown => this.incidents.push(`${this.name} ${what}: ${child.output.slice(-500)}`);
    if (!child.isRunning) {
      const { code, signal: cause } = await child.exited;
      return void note(`exited unasked, with ${code ?? cause}`);
    }
    const exit = await Promise.race([child.stop(signal), sleep(STOP_PATIENCE_MS, null, { ref: false })]);
    if (!exit) note(`was still running ${STOP_PATIENCE_MS} ms after ${signal}`);
    else if (signal === 'SIGTERM' && exit.code !== 0) note(`ended with ${exit.code ?? exit.signal} after SIGTERM`);
    await child.stop('SIGKILL');
  }
}
