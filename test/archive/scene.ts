import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { freshCheckpoint } from '../audit/scene.js';
import { healthCaughtUp, runCli, temporaryFolder, type Env, type Exit, type Server } from '../harness/index.js';

/** A folder to archive to. A server with these settings reads from it, and has nothing old enough to put there. */
export function newArchive(): { folder: string; env: Env } {
  const folder = join(temporaryFolder('archive'), 'with space');
  return { folder, env: { ARCHIVE_URL: pathToFileURL(folder).href, ARCHIVE_AFTER: '365d' } };
}

export function archiveNow(env: Env, ...args: string[]): Promise<Exit> {
  return runCli(['archive', ...args], { env: { ...env, ARCHIVE_AFTER: '1ms' } });
}

/** Archives everything that has happened on a running server. */
export async function archiveAll(server: Server): Promise<string> {
  // Rows stay until the alerts that their attempts call for have been noted, which a dispatching process does every 2 s.
  if (server.env.DATABASE_URL && (server.env.ROLES ?? 'dispatch').includes('dispatch')) await healthCaughtUp(server);
  await freshCheckpoint(server);
  const { code, stdout, stderr } = await archiveNow(server.env);
  expect({ code, stderr: code === 0 ? '' : stderr }).toEqual({ code: 0, stderr: '' });
  return stdout;
}

export function segmentsIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !name.startsWith('.'))
    .map((name) => join(folder, name));
}

/** As `zcat FOLDER/*` gives it. */
export function unzipped(folder: string): Buffer {
  return Buffer.concat(segmentsIn(folder).map((path) => gunzipSync(readFileSync(path))));
}

export function verify(env: Env, ...args: string[]): Promise<Exit> {
  return runCli(['audit', 'verify', ...args], { env });
}

export async function expectToVerify(env: Env): Promise<void> {
  const { code, stdout, stderr } = await verify(env);
  expect(stdout + stderr).toMatch(/^OK: /m);
  expect(code).toBe(0);
}
