import { createHmac } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { archiveAll, expectToVerify, newArchive } from '../archive/scene.js';
import { createDatabase, onCleanUp, runCli, startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startReceiver } from '../harness/receiver.js';
import { STORED_DATA_FOLDER } from './dump.js';

describe.skipIf(lacks('postgres')).each(readdirSync(STORED_DATA_FOLDER))('the stored data of %s', (file) => {
  let server: Server;
  let accountId: string;
  let account: string;
  const byJob = async (): Promise<Record<string, any>> =>
    Object.fromEntries((await server.list(`${account}/deliveries`)).map((delivery) => [delivery.job_id, delivery]));

  beforeAll(async () => {
    const database = await createDatabase();
    await database.query(readFileSync(join(STORED_DATA_FOLDER, file), 'utf8'));
    // Nothing is sent until the stored endpoint points at a receiver of this test.
    server = await startServer({ env: { DATABASE_URL: database.url, ROLES: 'api' } });
    accountId = (await server.list('/v1/accounts'))[0].id;
    account = `/v1/accounts/${accountId}`;
  });

  it('shows a delivery in every status, with its payload and attempts', async () => {
    const deliveries = await byJob();

    for (const status of ['pending', 'retrying', 'succeeded', 'failed', 'cancelled']) {
      expect(deliveries[status]).toMatchObject({ status });
    }
    expect((await server.get(`${account}/deliveries/${deliveries.failed.id}`)).body).toMatchObject({
      payload: { data: { text: 'é😀' } },
      attempts: [1, 2].map((number) => ({ number, status_code: 500, response_body: 'Stored response' })),
    });
  });

  it('goes on: sends what was due, remembers what it has seen, completes the open batch, and still verifies', async () => {
    const receiver = await startReceiver();
    onCleanUp(() => receiver.close());
    const [endpoint] = await server.list(`${account}/endpoints`);
    expect(endpoint.headers).toEqual(['X-Stored']);
    const moved = { url: receiver.url, headers: null };
    expect((await server.patch(`${account}/endpoints/${endpoint.id}`, moved)).status).toBe(200);
    for (const { id, next_attempt_at } of Object.values(await byJob())) {
      const clockIsBehindTheDump = Date.parse(next_attempt_at) > Date.now() + 30_000;
      if (clockIsBehindTheDump) await server.post(`${account}/deliveries/${id}/retry`);
    }
    await startServer({ env: { ...server.env, ROLES: 'dispatch' } });

    const { body } = await server.post('/v1/messages', [
      { event: 'job.completed', account_id: accountId, data: { job_id: 'succeeded' } },
      { event: 'batch.item.completed', account_id: accountId, data: { job_id: 'item_2', batch_id: 'open' } },
    ]);
    await waitFor(async () => (await server.list(`${account}/deliveries?status=succeeded`)).length === 4);

    expect(body.data).toMatchObject([{ status: 'duplicate' }, { status: 'skipped' }]);
    const sent = receiver.requests.map(
      ({ json, headers }) => `${json.data.job_id ?? json.event} ${headers['x-pdfrelay-attempt']}`,
    );
    expect(sent.sort()).toEqual(['batch.completed 1', 'pending 1', 'retrying 2']);
    for (const { headers, body } of receiver.requests) {
      const signature = createHmac('sha256', 'the-secret-in-the-stored-data').update(body).digest('hex');
      expect(headers).toMatchObject({ 'x-pdfrelay-signature': signature });
    }
    expect(await runCli(['audit', 'verify'], { env: server.env })).toMatchObject({ code: 0 });
  });

  it('can be archived, and its messages are then still known by their ids', async () => {
    const { id, message_id } = (await byJob()).succeeded;
    const archiving = await startServer({ env: { ...server.env, ...newArchive().env, ROLES: 'api,dispatch' } });
    await archiveAll(archiving);

    expect((await archiving.get(`${account}/messages/${message_id}`)).status).toBe(410);
    expect((await archiving.get(`/v1/audit/deliveries/${id}`)).body.state.status).toBe('succeeded');
    const again = { event: 'job.completed', account_id: accountId, data: { job_id: 'succeeded' } };
    expect((await archiving.post('/v1/messages', again)).body).toMatchObject({ id: message_id, delivery_ids: [id] });
    await expectToVerify(archiving.env);
  });
});
