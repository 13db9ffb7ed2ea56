import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child, freePort, programPath, run, temporaryFolder, waitFor } from '../harness/index.js';

/** A real Tinyproxy on loopback, stopped at clean-up. Guard the test with `lacks('tinyproxy')`. */
export class Tinyproxy {
  private readonly configFile = join(temporaryFolder('tinyproxy'), 'tinyproxy.conf');
  process!: Child;

  constructor(readonly port: number) {}

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** The `host:port` of each tunnel that it was asked for since it last started. */
  get tunnels(): string[] {
    return [...this.process.output.matchAll(/: CONNECT (\S+) HTTP/g)].map(([, authority = '']) => authority);
  }

  /** Starts it, or starts it anew on the same port, with these lines in its configuration. */
  async start(...directives: string[]): Promise<this> {
    await this.stop();
    const lines = [`Port ${this.port}`, 'Listen 127.0.0.1', 'LogLevel Info', 'MaxClients 100', ...directives];
    writeFileSync(this.configFile, `${lines.join('\n')}\n`);
    this.process = new Child(programPath('tinyproxy'), ['-d', '-c', this.configFile]);
    await this.process.waitForOutput(/Accepting connections/);
    return this;
  }

  /** Its connections' threads go on until the main thread has had its turn to take the signal. */
  async freeze(): Promise<void> {
    this.process.signal('SIGSTOP');
    await waitFor(async () => (await run('ps', ['-o', 'state=', '-p', `${this.process.pid}`])).startsWith('T'));
  }

  async stop(): Promise<void> {
    await this.process?.stop('SIGKILL');
  }
}

export async function startTinyproxy(...directives: string[]): Promise<Tinyproxy> {
  return new Tinyproxy(await freePort()).start(...directives);
}
