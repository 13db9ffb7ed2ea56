import { createHmac } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { runCli, temporaryFolder, type Api, type Env } from '../harness/index.js';
import type { ReceivedRequest } from '../harness/receiver.js';

export function logFile(text: string | Buffer, name = 'service.log'): string {
  const path = join(temporaryFolder('logs'), name);
  writeFileSync(path, text);
  return path;
}

/** Runs `restored`, which must succeed, and gives what it printed. */
export async function restored(env: Env, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await runCli(['restored', ...args], { env });
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

export async function rollbacksOf(api: Api): Promise<any[]> {
  return (await api.get('/v1/overview')).body.rollbacks;
}

export function isSignedWith(secret: string, { headers, body }: ReceivedRequest): boolean {
  return headers['x-pdfrelay-signature'] === createHmac('sha256', secret).update(body).digest('hex');
}
