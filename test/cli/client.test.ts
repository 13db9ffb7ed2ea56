import { buffer } from 'node:stream/consumers';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import {
  ApiError,
  Client,
  paginate,
  verifyReceipt,
  verifyWebhook,
  type NewMessage,
  type WebhookPayload,
} from '#client';
import { startLocalServer } from '../../apps/cli/src/local-server.js';
import { startServer, uniqueName, waitFor, type Server } from '../harness/index.js';

let server: Server;

beforeAll(async () => {
  server = await startServer({ env: { RETRY_SCHEDULE: '1h' } });
});

describe('the REST client', () => {
  it("reaches every /v1 route of the OpenAPI document in the course of an account's life", async () => {
    const calls: string[] = [];
    const client = new Client({
      url: server.url,
      key: server.adminKey,
      fetch: (url, init) => {
        calls.push(`${init?.method} ${new URL(String(url)).pathname}`);
        return fetch(url, init);
      },
    });
    const since = '2020-01-01';
    const { id: account } = await client.putAccount(uniqueName('acct'), { name: 'First' });
    expect(await client.getAccount(account)).toMatchObject({ name: 'First' });
    expect((await client.listAccounts({ q: account })).data).toMatchObject([{ id: account }]);
    const { secret } = await client.getSecret(account);
    const rotated = await client.rotateSecret(account);
    expect(rotated).toMatchObject({ previous_secret: secret });

    let status = 500;
    const received: WebhookPayload[] = [];
    const receiver = await startLocalServer(async (request, response) => {
      received.push(verifyWebhook(await buffer(request), request.headers, rotated.secret));
      response.writeHead(status).end();
    });
    onTestFinished(() => receiver.close());
    const { id: endpoint } = await client.createEndpoint(account, { url: receiver.url });
    await client.updateEndpoint(account, endpoint, { description: 'Main' });
    expect((await client.listEndpoints(account)).data).toEqual([await client.getEndpoint(account, endpoint)]);

    const data = { job_id: uniqueName('job'), batch_id: 'batch/1' };
    const message: NewMessage = { event: 'job.completed', account_id: account, batch_size: 2, data };
    const {
      id: messageId,
      delivery_ids: [delivery],
    } = await client.publish(message);
    expect(await client.publishMany([message])).toMatchObject([{ status: 'duplicate' }]);
    expect((await client.findMessages({ job_id: data.job_id })).data).toEqual(
      (await client.listMessages(account)).data,
    );
    expect(await client.getBatch(account, data.batch_id)).toMatchObject({ status: 'open', total_items: 1 });
    await waitFor(async () => (await client.getDelivery(account, delivery)).status === 'retrying');
    expect(received).toEqual([(await client.getMessage(account, messageId)).payload]);

    await client.cancelDelivery(account, delivery);
    status = 200;
    expect(await client.retryDeliveries(account, { status: 'cancelled' })).toMatchObject({ count: 1 });
    await waitFor(async () => (await client.getDeliveryHistory(delivery)).state.status === 'succeeded');
    const [destination] = (await client.listMessageDestinations(account, messageId)).data;
    expect(await client.sendAgain(account, messageId, destination)).toEqual({ delivery_id: delivery });
    expect((await client.listUndelivered(account)).data).toEqual([]);
    expect(await client.recover(account)).toMatchObject({ count: 0 });
    expect(await client.dismissUndelivered(account)).toEqual({ count: 0 });
    expect(await client.replayEndpoint(account, endpoint, { since })).toMatchObject({ count: 0 });
    expect(await client.recoverEndpoint(account, endpoint, { since, dry_run: true })).toMatchObject({ count: 0 });
    expect(await client.countSkipped(account)).toMatchObject({ total: 0 });
    await waitFor(async () => (await client.listFailingDestinations(account)).data.length === 0);
    const resent = await client.resendMessage(account, messageId, { endpoint_id: endpoint });
    const test = await client.testEndpoint(account, endpoint);
    const listed = [];
    for await (const { id } of paginate((cursor) => client.listDeliveries(account, { cursor, limit: 1 })))
      listed.push(id);
    expect(listed).toEqual([test.delivery_id, resent.delivery_id, delivery]);
    await waitFor(async () => (await client.getStats(account)).counts.succeeded === 2);

    expect((await client.readFeed(account, { limit: 1 })).data).toMatchObject([{ id: messageId, data }]);

    const key = await client.createApiKey({ role: 'auditor' });
    expect((await client.listApiKeys()).data).toContainEqual(expect.objectContaining({ id: key.id }));
    await client.revokeApiKey(key.id);
    expect((await client.createDashboardLink(account)).url).toContain('#token=');
    expect(await client.getMe()).toMatchObject({ role: 'admin' });
    await expect(client.endSession()).rejects.toMatchObject({ status: 409 });
    expect((await client.listRejectedMessages({ account_id: account })).data).toEqual([]);

    const [requested] = (await client.listEvents({ stream: delivery })).data;
    const { size } = await waitFor(async () => {
      const checkpoint = await client.getCheckpoint();
      return checkpoint.size >= requested.position && checkpoint;
    });
    const { root, leaf_hash } = await client.getInclusionProof({ position: requested.position, size });
    expect(leaf_hash).toBe(requested.leaf_hash);
    expect(await client.getConsistencyProof({ from: 1, to: size })).toMatchObject({ root });
    expect((await client.exportEvents({ size })).lines).toContainEqual(expect.stringContaining(delivery));
    const receipt = JSON.stringify(await client.getReceipt(account, delivery));
    const publicKey = (await client.getCheckpoint()).public_key!;
    expect(JSON.stringify(await verifyReceipt(receipt, { publicKey }))).toContain(delivery);
    await expect(client.getCheckpoint({ witnessed: true })).rejects.toMatchObject({ status: 404 });
    expect(await client.listActors([key.id])).toMatchObject([{ role: 'auditor' }]);
    await expect(client.eraseStaffName(key.id)).rejects.toMatchObject({ status: 404 });
    await client.endOverlap(account);
    await client.erasePayloads(account, { before: since });

    expect(await client.pauseEndpoint(account, endpoint)).toMatchObject({ paused: true });
    expect(await client.resumeEndpoint(account, endpoint)).toMatchObject({ paused: false });
    const until = '2999-01-01T00:00:00.000Z';
    expect(await client.pauseAccount(account, { until })).toMatchObject({ paused: true, paused_until: until });
    expect(await client.resumeAccount(account)).toMatchObject({ paused: false });
    expect((await client.listAllFailingDestinations({ origin: receiver.url })).data).toEqual([]);
    expect(await client.retryAllDeliveries({ error: 'dns', dry_run: true })).toMatchObject({ count: 0 });
    expect((await client.getOverview({ since })).traffic.counts.succeeded).toBe(2);
    expect(await client.getArchive()).toMatchObject({ archived_before: null });
    expect((await client.listBatches({ status: 'open' })).data).toMatchObject([{ batch_id: data.batch_id }]);
    expect(await client.completeBatch(account, data.batch_id)).toMatchObject({ status: 'accepted' });
    await waitFor(() => received.some(({ event }) => event === 'batch.completed'));

    // Only Kafka makes rejected records: rejected.test.ts acts on real ones.
    const record = `rej_${'0'.repeat(32)}`;
    const noSuchRecord = { status: 404, message: expect.stringMatching(/rejected/i) };
    await expect(client.getRejectedMessage(record)).rejects.toMatchObject(noSuchRecord);
    await expect(client.redriveRejectedMessage(record, { message })).rejects.toMatchObject(noSuchRecord);
    await expect(client.dismissRejectedMessage(record)).rejects.toMatchObject(noSuchRecord);
    expect(await client.redriveRejectedMessages({ account_id: account })).toMatchObject({ count: 0 });
    expect(await client.dismissRejectedMessages({ account_id: account })).toEqual({ count: 0 });

    await client.putAccount(account, { public_key_signatures: true });
    expect((await client.getPublicKey(account)).public_key).toMatch(/^whpk_/);
    const own = await client.rotateEndpointSecret(account, endpoint);
    await client.endEndpointOverlap(account, endpoint, { ifMatch: own.etag });
    expect(await client.getEndpointSecret(account, endpoint)).toMatchObject({
      secret: own.secret,
      previous_secret: null,
    });

    expect((await client.previewEndpoint(account, { template: { job: '{{data.job_id}}' } })).data).not.toEqual([]);
    const signed = await client.putEventType('document.signed', { description: 'A document was signed.' });
    expect(await client.getEventType('document.signed')).toEqual(signed);
    expect(await client.listEventTypes()).toContainEqual(signed);
    expect(await client.getReceiptOptions()).toMatchObject({ witnessed: false });
    const { size: signedSize } = await client.getCheckpoint();
    expect(await client.getStatement({ account_id: account, size: signedSize })).toMatchObject({
      line: expect.stringContaining('statement'),
      next_cursor: null,
    });

    await client.deleteEndpoint(account, endpoint);
    await client.closeAccount(account);
    expect(await client.getAccount(account)).toMatchObject({ closed_at: expect.any(String) });

    const { paths } = (await server.get('/openapi.json')).body;
    const routes = Object.keys(paths)
      .filter((path) => path.startsWith('/v1/'))
      .flatMap((path) => Object.keys(paths[path]).map((method) => `${method.toUpperCase()} ${path}`));
    const wasCalled = (route: string): boolean =>
      calls.some((call) => new RegExp(`^${route.replace(/\{\w+\}/g, '[^/]+')}$`).test(call));
    expect(routes).toContain('POST /v1/messages');
    expect(routes.filter((route) => !wasCalled(route))).toEqual([]);
  });

  it('throws the problem document, in an error that names the field', async () => {
    const client = new Client({ url: server.url, key: server.adminKey });
    const { id: account } = await client.putAccount(uniqueName('acct'));
    const error = await client.createEndpoint(account, { url: 'nonsense' }).catch((error) => error);
    expect(error).toBeInstanceOf(ApiError);
    expect(error).toMatchObject({ status: 400, problem: { status: 400 }, errors: [{ field: 'url' }] });
    expect(error.message).toContain(error.errors[0].message);
  });
});
