import { beforeAll, describe, expect, it } from 'vitest';
import { archiveAll, expectToVerify, newArchive } from '../archive/scene.js';
import { createDatabase, newCustomer, runCli, startServer, TEST_ENV, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { getFeed, publish, readToEnd } from './scene.js';

const gone = (cause: string) => ({ status: 410, body: { detail: expect.stringContaining(cause) } });

describe.skipIf(lacks('postgres'))('a cursor of the feed', () => {
  let server: Server;

  beforeAll(async () => {
    server = await startServer({ env: newArchive().env });
  });

  it('is 410 exactly when a message that its reader has yet to read leaves for the archive', async () => {
    const [customer, quiet] = [await newCustomer(server), await newCustomer(server)];
    const { cursor: ofQuiet } = await readToEnd(quiet);
    const endpoint = (await server.list(`${customer.path}/endpoints`))[0].id;
    const paused = await newCustomer(server);
    await server.post(`${paused.path}/pause`, {});
    await publish(paused, 'job_open_1');
    const second = await publish(paused, 'job_open_2');
    const { cursor: beforeSkipped } = await readToEnd(paused);
    await publish(paused, 'job_skipped', { webhook_url: 'nonsense' });

    const { cursor: beforeMessage } = await readToEnd(customer);
    const { id } = await publish(customer, 'job_1');
    const { cursor: afterMessage } = await readToEnd(customer);
    await server.post(`${customer.path}/messages/${id}/resend`, { endpoint_id: endpoint });
    await customer.received();
    await archiveAll(server);
    await publish(customer, 'job_2');
    await publish(paused, 'job_new');

    expect(await getFeed(customer, { after: beforeMessage })).toMatchObject(gone('archived'));
    expect(await getFeed(paused, { after: beforeSkipped })).toMatchObject(gone('archived'));
    expect((await readToEnd(customer, { after: afterMessage })).jobs).toEqual(['job_2']);
    expect((await readToEnd(quiet, { after: ofQuiet })).jobs).toEqual([]);
    // Older messages that had to stay are given, and the gap after them stops nobody who starts now.
    expect((await readToEnd(paused, { limit: 1 })).jobs).toEqual(['job_open_1', 'job_open_2', 'job_new']);

    const afterFirst = (await getFeed(paused, { limit: 1 })).body.next_cursor;
    await server.post(`${paused.path}/deliveries/${second.delivery_ids[0]}/cancel`);
    await archiveAll(server);
    expect(await getFeed(paused, { after: afterFirst })).toMatchObject(gone('archived'));
    await expectToVerify(server.env);
  });

  it('outlasts a change of ENCRYPTION_KEY, and a restore unless that undid a message which was read', async () => {
    const [idle, busy] = [
      await newCustomer(server, { endpoint: false }),
      await newCustomer(server, { endpoint: false }),
    ];
    await publish(idle, 'job_before');
    await publish(busy, 'job_before');
    await readToEnd(idle);
    await server.stop();
    const backup = await createDatabase(undefined, new URL(server.env.DATABASE_URL!).pathname.slice(1));
    const newKey = Buffer.alloc(32, 9).toString('base64');
    const env = { ...server.env, DATABASE_URL: backup.url, ENCRYPTION_KEY: newKey };
    const [lost, reencrypted] = await Promise.all([
      startServer({ env: server.env }),
      runCli(['reencrypt'], { env: { ...env, ENCRYPTION_KEY_FALLBACK: TEST_ENV.ENCRYPTION_KEY } }),
    ]);
    expect(reencrypted.code, reencrypted.stderr).toBe(0);
    idle.api = busy.api = lost;
    await publish(busy, 'job_undone');
    const [ofIdle, ofBusy] = [(await readToEnd(idle)).cursor, (await readToEnd(busy)).cursor];

    idle.api = busy.api = await startServer({ env });
    expect(await getFeed(busy, { after: ofBusy })).toMatchObject(gone('restored'));
    // These take the positions that the cursors name.
    await publish(idle, 'job_after');
    await publish(busy, 'job_after');

    expect(await getFeed(busy, { after: ofBusy })).toMatchObject(gone('restored'));
    expect((await readToEnd(idle, { after: ofIdle })).jobs).toEqual(['job_after']);
  });
});
