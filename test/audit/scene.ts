import { createPrivateKey, createPublicKey } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Env,
  type Exit,
  onCleanUp,
  runCli,
  type Server,
  sql,
  temporaryFolder,
  TEST_ENV,
  uniqueName,
  waitFor,
} from '../harness/index.js';

export function publicKeyOf(seed: string): string {
  const der = Buffer.concat([Buffer.from('302e020100300506032b657004220420', 'hex'), Buffer.from(seed, 'base64')]);
  const { x } = createPublicKey(createPrivateKey({ key: der, format: 'der', type: 'pkcs8' })).export({ format: 'jwk' });
  return Buffer.from(x!, 'base64url').toString('base64');
}

export const PUBLIC_KEY = publicKeyOf(TEST_ENV.AUDIT_SIGNING_KEY);

export function job(account: string, id: string, fields: object = {}, data: object = {}): object {
  return { event: 'job.completed', account_id: account, data: { job_id: id, ...data }, ...fields };
}

/** Publishes, and gives each message's outcome. */
export async function publish(server: Server, messages: object[]): Promise<any[]> {
  const { status, body } = await server.post('/v1/messages', messages);
  if (status !== 202) throw new Error(`Publishing answered ${status}: ${JSON.stringify(body)}`);
  return body.data;
}

export function deliveryReaches(server: Server, account: string, id: string, status: string): Promise<any> {
  return waitFor(async () => {
    const { body } = await server.get(`/v1/accounts/${account}/deliveries/${id}`);
    return body.status === status && body;
  });
}

/** Waits for a checkpoint that covers every event so far. */
export async function freshCheckpoint(server: Server): Promise<any> {
  const last = (await server.get('/v1/audit/events?order=desc&limit=1')).body.data[0]?.position ?? 0;
  return waitFor(async () => {
    const { body } = await server.get('/v1/audit/checkpoint');
    return body.size >= last && body;
  });
}

/** Runs a command against the server's API. */
export function client(server: Server, ...args: string[]): Promise<Exit> {
  return runCli(args, { env: { PDFRELAY_URL: server.url, PDFRELAY_API_KEY: server.adminKey } });
}

export function fileWith(content: string | object): string {
  const path = join(temporaryFolder('audit'), 'file');
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  return path;
}

/** The same settings, on a copy of a database that nobody has open. */
export async function withCopy(env: Env): Promise<Env & { DATABASE_URL: string }> {
  const [shared, url, name] = [process.env.TEST_DATABASE_URL!, new URL(env.DATABASE_URL!), uniqueName('pdfrelay_test')];
  await sql(shared, `CREATE DATABASE ${name} TEMPLATE ${url.pathname.slice(1)}`);
  onCleanUp(() => sql(shared, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`));
  return { ...env, DATABASE_URL: Object.assign(url, { pathname: name }).href };
}

/** Runs SQL with the trigger that guards the events switched off, as only a superuser or their owner can. */
export async function asSuperuser(env: Env, text: string): Promise<void> {
  const trigger = 'TRIGGER events_are_append_only';
  await sql(env.DATABASE_URL!, `ALTER TABLE events DISABLE ${trigger}; ${text}; ALTER TABLE events ENABLE ${trigger}`);
}
