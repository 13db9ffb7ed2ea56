import { spawn, type ChildProcessWithoutNullStreams, type SpawnOptionsWithoutStdio } from 'node:child_process';
import { onCleanUp } from './cleanup.js';
import { waitFor } from './wait-for.js';

export interface ChildOptions extends SpawnOptionsWithoutStdio {
  /** Written to standard input, which is then closed. */
  input?: string | Buffer;
  /** How the process is ended at clean-up. Default: SIGKILL. */
  endSignal?: NodeJS.Signals;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

const running = new Set<Child>();
process.on('exit', () => running.forEach((child) => child.signal(child.endSignal)));

/** A process whose output is kept, and which does not outlive the tests. */
export class Child {
  stdout = '';
  stderr = '';
  readonly exited: Promise<Exit>;
  readonly endSignal: NodeJS.Signals;
  private readonly process: ChildProcessWithoutNullStreams;
  /** A detached child leads a process group, and signals go to all of it: `npm start` and the server under it. */
  private readonly leadsGroup: boolean;

  constructor(
    readonly command: string,
    args: string[],
    { input, endSignal = 'SIGKILL', ...options }: ChildOptions = {},
  ) {
    this.endSignal = endSignal;
    this.leadsGroup = options.detached ?? false;
    this.process = spawn(command, args, options);
    this.process.stdout.setEncoding('utf8').on('data', (text: string) => (this.stdout += text));
    this.process.stderr.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
    this.process.on('error', (error) => (this.stderr += `${error.message}\n`));
    // A program may exit without reading its input.
    this.process.stdin.on('error', () => undefined).end(input);
    running.add(this);
    this.exited = new Promise((resolve) => {
      this.process.on('close', (code, signal) => {
        running.delete(this);
        resolve({ code, signal, stdout: this.stdout, stderr: this.stderr });
      });
    });
    onCleanUp(() => this.stop(endSignal));
  }

  get pid(): number | undefined {
    return this.process.pid;
  }

  get isRunning(): boolean {
    return running.has(this);
  }

  get output(): string {
    return this.stdout + this.stderr;
  }

  signal(signal: NodeJS.Signals): void {
    if (!this.isRunning || this.pid === undefined) return;
    try {
      process.kill(this.leadsGroup ? -this.pid : this.pid, signal);
    } catch (error) {
      if (!(error instanceof Error && 'code' in error && error.code === 'ESRCH')) throw error;
    }
  }

  /** Lets the pipe of its standard output fill, as a log collector that hangs would. */
  stopReading(): void {
    this.process.stdout.pause();
  }

  resumeReading(): void {
    this.process.stdout.resume();
  }

  /** Sends the signal and waits for the exit. */
  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<Exit> {
    this.signal(signal);
    return this.exited;
  }

  /** As `waitFor`, but gives up at once, with the output, when the process exits. */
  async waitUntil<T>(what: string, check: () => T | null | undefined | Promise<T>, timeoutMs = 120_000): Promise<T> {
    const failure = (cause?: unknown): Error =>
      new Error(`${this.command} did not get to ${what}. Its output ends:\n${this.output.slice(-4000)}`, { cause });
    const { value } = await waitFor(
      async (): Promise<{ value?: T } | null> => {
        const wasRunning = this.isRunning;
        const value = await Promise.resolve()
          .then(check)
          .catch((error: unknown) => (wasRunning ? Promise.reject(error) : null));
        return value ? { value } : wasRunning ? null : {};
      },
      { what, timeoutMs },
    ).catch((cause: unknown) => Promise.reject(failure(cause)));
    if (value === undefined) throw failure();
    return value;
  }

  waitForOutput(pattern: RegExp, timeoutMs?: number): Promise<RegExpExecArray> {
    return this.waitUntil(`print ${pattern}`, () => pattern.exec(this.output), timeoutMs);
  }
}

/** Runs a program to its end and returns its standard output. Throws unless it exits 0. */
export async function run(command: string, args: string[], options: ChildOptions = {}): Promise<string> {
  const { code, signal, stdout, stderr } = await new Child(command, args, options).exited;
  if (code === 0) return stdout;
  throw new Error(`${command} ${args.join(' ')} ended with ${code ?? signal}:\n${(stdout + stderr).slice(-6000)}`);
}
