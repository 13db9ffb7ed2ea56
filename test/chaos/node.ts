import { setTimeout as sleep } from 'node:timers/promises';
import { Api, spawnCli, type Child, type Env, type TcpProxy } from '../harness/index.js';

const STOP_PATIENCE_MS = 60_000;
const MOST_STARTS = 3;
const READY_PATIENCE_MS = 2000;
/** Enough for the last log line with its stack, or for the report of a crash of Node itself. */
const LAST_WORDS = 3000;
/** As in clock-steps.js. */
const CLOCK_STEP_MS = 7_200_000;

/** A line of a server's log, with its time in epoch milliseconds. */
export type LogLine = Record<string, any> & { at: number };

export interface ProcessExit {
  server: string;
  /** By the harness, with SIGKILL, which leaves no time for a word. */
  wasKilled: boolean;
  /** What its last log line gives as the reason. */
  reason: string | null;
}

/** A process lives far less than an hour, so a line that is further from now has the time of a stepped clock. */
function trueTime(logged: number): number {
  return logged - Math.round((logged - Date.now()) / CLOCK_STEP_MS) * CLOCK_STEP_MS;
}

/** Leaves out the line of each attempt, of which there are too many to parse again and again. */
function logsOf({ stdout }: Child): LogLine[] {
  const lines = stdout.split('\n').slice(0, -1);
  return lines
    .filter((line) => line.startsWith('{"') && !line.includes('"msg":"attempt '))
    .map((line) => JSON.parse(line))
    .map((fields) => ({ ...fields, at: trueTime(new Date(fields.time).getTime()) }));
}

/** One place in the cluster: a port, a link to Postgres of its own, and whichever server process holds it now. */
export class Node {
  readonly api: Api;
  readonly exits: ProcessExit[] = [];
  /** Is shown all that the link passes on, as `TcpProxy.onData` is. */
  onData: TcpProxy['onData'];
  /** Is shown what the link passes on from Postgres. */
  onAnswer: ((bytes: Buffer) => void) | undefined;
  private process: Child | undefined;
  private readonly signalled = new Map<Child, NodeJS.Signals>();
  private readonly past: Child[] = [];
  private readonly logsOfEnded = new Map<Child, LogLine[]>();
  private turns: Promise<unknown> = Promise.resolve();

  constructor(
    readonly name: string,
    readonly env: Env,
    readonly link: TcpProxy,
    private readonly incidents: string[],
    readonly command?: string,
  ) {
    this.api = new Api(`http://127.0.0.1:${env.PORT}`);
    link.onData = (through, chunk, from) => {
      if (from === 'upstream') this.onAnswer?.(chunk);
      this.onData?.(through, chunk, from);
    };
  }

  /** What all of its processes have printed. */
  get output(): string {
    return this.past.map((child) => child.output).join('');
  }

  get logs(): LogLine[] {
    return this.past.flatMap((child) => this.logsOfEnded.get(child) ?? logsOf(child));
  }

  async isReady(): Promise<boolean> {
    const signal = AbortSignal.timeout(READY_PATIENCE_MS);
    const status = fetch(`${this.api.url}/health/ready`, { signal }).then((reply) =>
      reply.text().then(() => reply.status),
    );
    return (await status.catch(() => null)) === 200;
  }

  /** Gives a function that says whether the present process has been killed by then. */
  fateOfProcess(): () => boolean {
    const child = this.past.at(-1);
    return () => child !== undefined && this.signalled.get(child) === 'SIGKILL';
  }

  /** Keeps two faults from stopping and starting this node at once. */
  alone<T>(work: () => Promise<T>): Promise<T> {
    const done = this.turns.then(work);
    this.turns = done.catch(() => undefined);
    return done;
  }

  /** Resolves once the process answers. It may still be waiting for its database: no fault excuses an exit. */
  async start(tries = MOST_STARTS): Promise<void> {
    const child = spawnCli(['serve'], { env: this.env, command: this.command });
    this.past.push(child);
    void child.exited.then(({ code, signal }) => {
      if (!this.signalled.has(child)) this.note(child, `exited unasked, with ${code ?? signal}`);
    });
    try {
      await child.waitUntil('listen', async () => (await this.api.get('/health/live')).status === 200);
      this.process = child;
    } catch (error) {
      if (child.isRunning || tries === 1) throw error;
      await this.start(tries - 1);
    }
  }

  private note(child: Child, what: string): void {
    const [at, lastWords] = [
      new Date().toISOString(),
      child.stdout.slice(-LAST_WORDS) + child.stderr.slice(-LAST_WORDS),
    ];
    this.incidents.push(`${this.name}, process ${child.pid}, ${what}, at ${at}. Its output ends:\n${lastWords}`);
  }

  signal(signal: NodeJS.Signals): void {
    this.process?.signal(signal);
  }

  async withLogUnread(work: () => Promise<void>): Promise<void> {
    this.process?.stopReading();
    await work().finally(() => this.process?.resumeReading());
  }

  /** Notes it if SIGTERM does not end the process with 0. */
  async stop(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    const child = this.process;
    if (!child) return;
    const wasRunning = child.isRunning;
    this.signalled.set(child, signal);
    const exit = await Promise.race([child.stop(signal), sleep(STOP_PATIENCE_MS, null, { ref: false })]);
    if (!exit) this.note(child, `was still running ${STOP_PATIENCE_MS} ms after ${signal}`);
    else if (wasRunning && signal === 'SIGTERM' && exit.code !== 0) {
      this.note(child, `ended with ${exit.code ?? exit.signal} after SIGTERM`);
    }
    await child.stop('SIGKILL');

    const logs = logsOf(child);
    const last = logs.at(-1);
    const wasKilled = wasRunning && (signal === 'SIGKILL' || !exit);
    this.logsOfEnded.set(child, logs);
    this.exits.push({ server: this.name, wasKilled, reason: (last?.msg === 'exiting' && last.reason) || null });
  }
}

/** Runs `work` while no other fault stops, starts or pauses any of the nodes. */
export function allAlone(nodes: Node[], work: () => Promise<void>): Promise<void> {
  return nodes.reduce((inner, node) => () => node.alone(inner), work)();
}
