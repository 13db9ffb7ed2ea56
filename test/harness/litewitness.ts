import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Child, run } from './child.js';
import { temporaryFolder } from './cleanup.js';
import { freePort } from './free-port.js';

const VERSION = 'v0.6.1';
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'pdfrelay-webhooks');
const PROGRAMS = join(CACHE, `torchwood-${VERSION}`);

export interface Litewitness {
  /** Its verifier key. */
  key: string;
  /** As AUDIT_WITNESSES lists it. */
  setting: string;
  /** Has it accept the log that this verifier key names. */
  addLog(verifierKey: string): Promise<void>;
  process: Child;
}

/** Builds once, which takes some minutes. The folder appears whole or not at all. */
async function build(): Promise<void> {
  if (existsSync(PROGRAMS)) return;
  mkdirSync(CACHE, { recursive: true });
  const GOBIN = mkdtempSync(`${PROGRAMS}-`);
  try {
    const commands = ['litewitness', 'witnessctl'].map((name) => `filippo.io/torchwood/cmd/${name}@${VERSION}`);
    await run('go', ['install', ...commands], { cwd: GOBIN, env: { ...process.env, GOBIN, CGO_ENABLED: '0' } });
    if (!existsSync(PROGRAMS)) renameSync(GOBIN, PROGRAMS);
  } finally {
    rmSync(GOBIN, { recursive: true, force: true });
  }
}

/** It signs only through an SSH agent, so it gets one of its own, with a new key. */
async function startAgent(folder: string): Promise<{ socket: string; fingerprint: string }> {
  const [socket, keyFile] = [join(folder, 'agent'), join(folder, 'key')];
  const made = await run('ssh-keygen', ['-t', 'ed25519', '-N', '', '-f', keyFile]);
  await new Child('ssh-agent', ['-D', '-a', socket]).waitForOutput(/Agent pid/);
  await run('ssh-add', [keyFile], { env: { PATH: process.env.PATH, SSH_AUTH_SOCK: socket } });
  return { socket, fingerprint: /SHA256:\S+/.exec(made)![0] };
}

/** A witness that we did not write, on loopback. Guard the test with `lacks('go', 'ssh-agent')`. */
export async function startLitewitness(name: string): Promise<Litewitness> {
  await build();
  const folder = temporaryFolder('witness');
  const { socket, fingerprint } = await startAgent(folder);
  const database = ['-db', join(folder, 'witness.db')];
  const address = `127.0.0.1:${await freePort()}`;
  const options = ['-name', name, '-ssh-agent', socket, '-key', fingerprint, '-listen', address];
  const child = new Child(join(PROGRAMS, 'litewitness'), [...database, ...options]);
  const [, key] = await child.waitForOutput(/vkey="?([^\s"]+)/);
  await child.waitUntil('listen', async () => (await fetch(`http://${address}/`)).ok);
  const control = (command: string, ...args: string[]) =>
    run(join(PROGRAMS, 'witnessctl'), [command, ...database, ...args]);
  return {
    key,
    setting: `http://${address} ${key}`,
    process: child,
    async addLog(verifierKey) {
      const origin = ['-origin', verifierKey.split('+')[0]];
      await control('add-log', ...origin);
      await control('add-key', ...origin, '-key', verifierKey);
    },
  };
}
