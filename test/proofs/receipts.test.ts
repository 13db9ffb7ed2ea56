import { hash } from 'node:crypto';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { verifyReceipt } from '../../libs/client/src/receipt/index.js';
import { archiveAll, newArchive } from '../archive/scene.js';
import { client, deliveryReaches, fileWith, PUBLIC_KEY, publicKeyOf, publish } from '../audit/scene.js';
import {
  type Customer,
  newCustomer,
  REPOSITORY,
  run,
  runCli,
  type Server,
  startServer,
  temporaryFolder,
  waitFor,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const GO_EXAMPLE = join(REPOSITORY, 'examples/verify-receipt');

const withoutStatement = (receipt: object) =>
  JSON.stringify(receipt).replace(/— pdfrelay-webhooks\/statement [^"]*/, '');

const check = (receipt: object, publicKey = PUBLIC_KEY) => verifyReceipt(JSON.stringify(receipt), { publicKey });

describe.skipIf(lacks('postgres'))('a receipt', () => {
  let server: Server;
  let customer: Customer;
  let stranger: Customer;
  let id: string;
  let path: string;
  let receipt: any;
  let accountKey: string;

  beforeAll(async () => {
    server = await startServer({ env: { ...newArchive().env, RETRY_SCHEDULE: '10ms' } });
    [customer, stranger] = [await newCustomer(server, { script: [503, 200] }), await newCustomer(server)];
    // Enough events around it to fill the lowest tiles, which archiving drops.
    const others = Array.from({ length: 40 }, (_, i) => stranger.job(`job_${i}`));
    await publish(server, [customer.job('job_1', {}, { name: 'é😀\u202e' }), ...others]);
    [{ id }] = await customer.deliveries();
    path = `${customer.path}/deliveries/${id}/receipt`;
    await deliveryReaches(server, customer.id, id, 'succeeded');
    receipt = (await server.get(path)).body;
    accountKey = (await server.post('/v1/api-keys', { name: 'own', role: 'account', account_id: customer.id })).body
      .key;
  });

  it('asked for right after an attempt holds that attempt, the bytes that were sent, and no other account', async () => {
    const { events, body } = await check(receipt);
    expect(events.map(({ type }) => type)).toEqual(['DeliveryRequested', 'AttemptFailed', 'AttemptSucceeded']);
    expect(body).toBe(customer.receiver.requests[1].body.toString());
    expect(JSON.stringify(receipt)).not.toContain(stranger.id);
  });

  it('is fetched by the command, which says offline what it proves and what not', async () => {
    const got = await client(server, 'receipt', 'get', id);
    const { code, stdout } = await runCli(['receipt', 'verify', '-', '--public-key', PUBLIC_KEY], {
      input: got.stdout,
    });
    expect(stdout).toContain(
      `OK: The receipt is genuine and complete. It records a delivery to ${customer.receiver.origin} at 2`,
    );
    expect(stdout).toMatch(/attempt 1 .* HTTP 503 .*\n.*attempt 2 .* HTTP 200 [^]*"job_1"[^]*signer's word/);
    expect(stdout).not.toMatch(/undefined|\u202e/);
    expect(code).toBe(0);
  });

  it('makes the command exit 1 once an event is removed from its middle', async () => {
    const file = fileWith({ ...receipt, events: receipt.events.toSpliced(1, 1) });
    expect(await runCli(['receipt', 'verify', file, '--public-key', PUBLIC_KEY])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^FAILED\. The delivery's event 2 is missing/),
    });
  });

  it('makes it exit 1 once its last event is cut, and with --complete once its statement is', async () => {
    const verify = (file: object | string, ...args: string[]) =>
      runCli(['receipt', 'verify', fileWith(file), '--public-key', PUBLIC_KEY, ...args]);
    const cut = { ...receipt, events: receipt.events.slice(0, 2) };
    expect(await verify(cut)).toMatchObject({ code: 1, stdout: expect.stringContaining('2 of the 3 events') });
    expect((await verify(withoutStatement(cut))).stdout).toMatch(/^OK: The receipt is genuine, not proved complete/);
    expect((await verify(withoutStatement(cut), '--complete')).code).toBe(1);
  });

  it.skipIf(lacks('go'))('is checked by the example in Go', async () => {
    const program = join(temporaryFolder('go'), 'verify');
    await run('go', ['build', '-o', program, '.'], { cwd: GO_EXAMPLE, env: { ...process.env, CGO_ENABLED: '0' } });
    const verify = (file: object | string, key = PUBLIC_KEY) => run(program, [fileWith(file), key]);

    expect(await verify(receipt)).toContain(`OK: genuine and complete: 3 events of ${id}`);
    await expect(verify({ ...receipt, events: receipt.events.slice(0, 2) })).rejects.toThrow('not complete');
    expect(await verify(withoutStatement(receipt))).toContain('OK: genuine, not proved complete');
    await expect(run(program, [fileWith(withoutStatement(receipt)), PUBLIC_KEY, '--complete'])).rejects.toThrow(
      'not proved',
    );
    await expect(verify({ ...receipt, body: '{}' })).rejects.toThrow('the body was changed');
    await expect(verify({ ...receipt, events: receipt.events.toSpliced(1, 1) })).rejects.toThrow('is missing');
    await expect(verify(JSON.stringify(receipt).replace(':503', ':200'))).rejects.toThrow('not in the signed history');
    await expect(verify(receipt, publicKeyOf(Buffer.alloc(32, 9).toString('base64')))).rejects.toThrow('signature');

    const templated = await newCustomer(server, { endpoint: false });
    await templated.addEndpoint('/hook', { template: { job: '{{data.job_id}}' } });
    await publish(server, [templated.job('job_1')]);
    await templated.received();
    const [delivery] = await templated.deliveries();
    const reshaped = (await server.get(`${templated.path}/deliveries/${delivery.id}/receipt`)).body;
    expect(await verify(reshaped)).toMatch(new RegExp(`reshaped.*${hash('sha256', '{"job":"job_1"}')}`));
    expect(await verify(receipt)).not.toContain('reshaped');
  });

  it("is refused to the account's own key, under another account, and as witnessed with no witness", async () => {
    expect((await server.get(path, { key: accountKey })).body).toMatchObject({
      status: 403,
      detail: expect.stringContaining('CUSTOMER_RECEIPTS'),
    });
    expect((await server.get(`${stranger.path}/deliveries/${id}/receipt`)).status).toBe(404);
    expect((await server.get(`${path}?witnessed=true`)).status).toBe(409);
    expect((await server.get(`${path}?witnessed=maybe`)).status).toBe(400);
    expect((await server.get('/v1/audit/checkpoint?witnessed=true')).status).toBe(404);
  });

  it('verifies without its body once that is erased', async () => {
    await server.delete(`${customer.path}/payloads`);
    expect(await check((await server.get(path)).body)).toMatchObject({ body: null, events: { length: 3 } });
  });

  it('is given for an archived delivery, to its own key if allowed, and after the key and origin changed', async () => {
    await stranger.received();
    await waitFor(async () => {
      await archiveAll(server);
      return (await server.get(`${customer.path}/deliveries/${id}`)).status === 410;
    });
    expect(await server.query('SELECT FROM audit_tiles WHERE level = 0 AND index = 0')).toEqual([]);
    await server.stop();
    const seed = Buffer.alloc(32, 7).toString('base64');
    const changes = { AUDIT_SIGNING_KEY: seed, AUDIT_PREVIOUS_KEY: PUBLIC_KEY, AUDIT_ORIGIN: 'log.example/2' };
    server = await startServer({ env: { ...server.env, ...changes, CUSTOMER_RECEIPTS: 'true' } });
    await waitFor(async () => (await server.get('/v1/audit/checkpoint')).body.public_key === publicKeyOf(seed));

    const verified = await check((await server.get(path, { key: accountKey })).body, publicKeyOf(seed));
    expect(verified).toMatchObject({ complete: true, events: { length: 3 }, checkpoint: { origin: 'log.example/2' } });
    expect((await server.get(`${stranger.path}/deliveries/${id}/receipt`)).status).toBe(404);
    const kept = ['--checkpoint', fileWith(receipt.checkpoint.note)];
    const audit = await runCli(['audit', 'verify', ...kept], { env: server.env });
    expect(audit.stdout).toMatch(/read from the archive[^]*History only grew/);
  });
});
