import { CommandBus } from '@nestjs/cqrs';
import { beforeAll, describe, expect, it } from 'vitest';
import { loadSettings, withApplication } from '#server';
import { SetAsideRecords } from '../../libs/rejected/src/set-aside-records.js';
import { runCli, type Server, startServer, uniqueName, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { type Receiver, startReceiver } from '../harness/receiver.js';
import { deliveryReaches, job, publish } from './scene.js';

/** Sets records aside as the Kafka consumer does, with no broker needed. */
function reject(server: Server, ...accounts: (string | null)[]): Promise<number> {
  const records = accounts.map((account_id, partition) => {
    const raw = Buffer.from(`{"account_id":"${account_id}","secret":`);
    return { topic: uniqueName('topic'), partition, offset: '0', raw, reason: 'is not JSON', fields: { account_id } };
  });
  return withApplication(loadSettings(server.env), (app) => app.get(CommandBus).execute(new SetAsideRecords(records)));
}

describe.skipIf(lacks('postgres'))('erasure', () => {
  let server: Server;
  let receiver: Receiver;
  const to = (path: string) => ({ webhook_url: `${receiver.origin}/${path}?token=t0p-secret` });
  const erase = async (account: string, query = '') => {
    const { status, headers } = await server.delete(`/v1/accounts/${account}/payloads${query}`);
    return { status, erased: Number(headers.get('x-pdfrelay-erased')), kept: Number(headers.get('x-pdfrelay-kept')) };
  };
  const payloadOf = async (account: string, { id }: any) =>
    (await server.get(`/v1/accounts/${account}/messages/${id}`)).body.payload;

  beforeAll(async () => {
    receiver = await startReceiver(({ path }) =>
      path.startsWith('/hang') ? 'hang' : { status: path.startsWith('/ok') ? 200 : 500, body: 'private' },
    );
    server = await startServer({ env: { RETRY_SCHEDULE: '1h', REQUEST_TIMEOUT: '10m' } });
  });

  it('removes the body, responses and URL of what is finished, skipped or rejected, and of nothing else', async () => {
    const [done, skipped, due, foreign] = await publish(server, [
      job('acct_1', 'job_done', to('ok')),
      job('acct_1', 'job_skipped'),
      job('acct_1', 'job_due', to('down')),
      job('acct_2', 'job_foreign'),
    ]);
    await reject(server, 'acct_1', 'acct_2');
    expect((await deliveryReaches(server, 'acct_1', done.delivery_ids[0], 'succeeded')).attempts[0].response_body).toBe(
      'private',
    );
    await deliveryReaches(server, 'acct_1', due.delivery_ids[0], 'retrying');

    expect(await erase('acct_1')).toEqual({ status: 204, erased: 3, kept: 1 });
    const erased = await deliveryReaches(server, 'acct_1', done.delivery_ids[0], 'succeeded');
    expect(erased).toMatchObject({ payload: null, attempts: [{ status_code: 200, response_body: null }] });
    expect(JSON.stringify(erased)).not.toContain('t0p-secret');
    expect(await payloadOf('acct_1', skipped)).toBeNull();
    expect(await payloadOf('acct_1', due)).not.toBeNull();
    expect(await payloadOf('acct_2', foreign)).not.toBeNull();
    const rejected = await server.list('/v1/rejected-messages');
    expect(rejected.filter(({ raw }) => raw === null).map(({ account_id }) => account_id)).toEqual(['acct_1']);

    const events = await server.list('/v1/audit/events?type=PayloadsErased&account_id=acct_1');
    expect(events[0]).toMatchObject({ actor: expect.stringMatching(/^key_/), data: { reason: 'requested' } });
    expect(events.flatMap(({ data }) => data.message_ids)).toEqual([
      done.id,
      skipped.id,
      expect.stringMatching(/^rej_/),
    ]);
    expect(await erase('acct_1')).toEqual({ status: 204, erased: 0, kept: 1 });
  });

  it('still knows a duplicate, and refuses a retry or resend with a clear 409', async () => {
    const message = job('acct_3', 'job_1', to('ok'));
    const [{ id, delivery_ids }] = await publish(server, [message]);
    await deliveryReaches(server, 'acct_3', delivery_ids[0], 'succeeded');
    await erase('acct_3');

    expect(await publish(server, [message])).toEqual([{ id, status: 'duplicate', delivery_ids }]);
    const endpoint_id = (await server.post('/v1/accounts/acct_3/endpoints', { url: receiver.url })).body.id;
    const conflict = { status: 409, body: { detail: expect.stringContaining('erased') } };
    expect(await server.post(`/v1/accounts/acct_3/deliveries/${delivery_ids[0]}/retry`)).toMatchObject(conflict);
    expect(await server.post(`/v1/accounts/acct_3/messages/${id}/resend`, { endpoint_id })).toMatchObject(conflict);
  });

  it('spares a message while a resend of it is in flight, even a cancelled one', async () => {
    const [message] = await publish(server, [job('acct_4', 'job_1')]);
    const endpoint_id = (await server.post('/v1/accounts/acct_4/endpoints', { url: `${receiver.origin}/hang` })).body
      .id;
    const { delivery_id } = (await server.post(`/v1/accounts/acct_4/messages/${message.id}/resend`, { endpoint_id }))
      .body;
    const [request] = await receiver.waitFor(1, ({ path }) => path === '/hang');
    await server.post(`/v1/accounts/acct_4/deliveries/${delivery_id}/cancel`);
    expect(await erase('acct_4')).toMatchObject({ erased: 0, kept: 1 });

    request.answer({ status: 200, body: 'private' });
    await deliveryReaches(server, 'acct_4', delivery_id, 'succeeded');
    expect(await erase('acct_4')).toMatchObject({ erased: 1, kept: 0 });
    expect((await deliveryReaches(server, 'acct_4', delivery_id, 'succeeded')).attempts[0].response_body).toBeNull();
  });

  it('spares the message whose URL a derived batch.completed is still to go to', async () => {
    const item = (id: string, path: string) =>
      job('acct_8', id, { ...to(path), batch_size: 3 }, { batch_id: 'batch_1' });
    const quiet = () =>
      waitFor(async () => (await server.query("SELECT FROM open_deliveries WHERE account_id = 'acct_8'")).length === 0);
    await publish(server, [item('job_1', 'ok/first'), item('job_2', 'ok/second')]);
    await quiet();
    expect(await erase('acct_8')).toMatchObject({ erased: 1, kept: 1 });

    await publish(server, [item('job_3', 'ok/third')]);
    const [completed] = await receiver.waitFor(1, ({ json }) => json.event === 'batch.completed');
    expect(completed.path).toMatch(/^\/ok\/first/);
    await quiet();
    expect(await erase('acct_8')).toMatchObject({ erased: 3, kept: 0 });
  });

  it('stops at `before`, however many chunks that takes', async () => {
    await publish(
      server,
      Array.from({ length: 1000 }, (_, i) => job('acct_5', `job_${i}`)),
    );
    await publish(server, [job('acct_5', 'job_1000')]);
    const [newer] = await publish(server, [job('acct_5', 'job_newer')]);
    const { created_at } = (await server.get(`/v1/accounts/acct_5/messages/${newer.id}`)).body;
    const older = await server.list(`/v1/accounts/acct_5/messages?until=${created_at}`);
    expect(await erase('acct_5', `?before=${created_at}`)).toMatchObject({ erased: older.length });
    expect(await payloadOf('acct_5', newer)).not.toBeNull();
  });

  it('never takes the body from under a retry that races with it', async () => {
    const outcomes = await publish(
      server,
      Array.from({ length: 40 }, (_, i) => job('acct_6', `job_${i}`, to('ok'))),
    );
    const ids: string[] = outcomes.map(({ delivery_ids }) => delivery_ids[0]);
    const quiet = () =>
      waitFor(async () => (await server.query("SELECT FROM open_deliveries WHERE account_id = 'acct_6'")).length === 0);
    await quiet();
    const retry = (id: string) => server.post(`/v1/accounts/acct_6/deliveries/${id}/retry`);
    const [early, , late] = await Promise.all([
      Promise.all(ids.slice(0, 10).map(retry)),
      erase('acct_6'),
      Promise.all(ids.slice(10).map(retry)),
    ]);
    await quiet();
    const accepted = [...early, ...late].filter(({ status }) => status !== 409);
    expect(accepted.every(({ status }) => status === 202)).toBe(true);
    const succeeded = await server.list('/v1/audit/events?type=AttemptSucceeded&account_id=acct_6');
    expect(succeeded).toHaveLength(40 + accepted.length);
  });

  it('is for admins only, and refuses an empty time and an unknown account', async () => {
    const { key } = (await server.post('/v1/api-keys', { role: 'account', account_id: 'acct_2' })).body;
    expect((await server.delete('/v1/accounts/acct_2/payloads', { key })).status).toBe(403);
    expect((await erase('acct_2', '?before=')).status).toBe(400);
    expect((await erase('acct_never')).status).toBe(404);
  });

  it('happens by itself after PAYLOAD_RETENTION, to all but what is still due', async () => {
    await reject(server, null);
    await server.stop();
    server = await startServer({ env: { ...server.env, PAYLOAD_RETENTION: '200ms' } });
    const left = 'SELECT message_id FROM bodies UNION ALL SELECT id FROM rejected_messages WHERE raw IS NOT NULL';
    await waitFor(async () => (await server.query(left)).length === 1);
    expect(await server.query(left)).toEqual(
      await server.query("SELECT id AS message_id FROM messages WHERE job_id = 'job_due'"),
    );
    const events = await server.list('/v1/audit/events?type=PayloadsErased&account_id=acct_2');
    expect(events[0]).toMatchObject({ actor: 'system', data: { reason: 'retention' } });
  });

  it('leaves a history that verifies', async () => {
    await reject(server, 'acct_7');
    const { code, stdout } = await runCli(['audit', 'verify'], { env: server.env });
    expect(stdout).toMatch(/1,\d{3} erased on record/);
    expect(code).toBe(0);
  });

  it('rebuilds the table that finds erasures, and believes only the events', async () => {
    const read = () => server.query('SELECT * FROM erasures ORDER BY id');
    await waitFor(async () => (await server.query('SELECT FROM rejected_messages WHERE raw IS NOT NULL')).length === 0);
    const before = await read();
    const [first, second] = before;
    const [{ message_id: lost }] = await server.query('DELETE FROM bodies RETURNING message_id');
    await server.query(`
      DELETE FROM erasures WHERE id = '${second.id}';
      UPDATE erasures SET message_ids = message_ids || '${lost}'::uuid WHERE id = '${first.id}';
      INSERT INTO erasures VALUES (gen_random_uuid(), ARRAY['${lost}'::uuid])`);

    const { code, stdout, stderr } = await runCli(['audit', 'verify'], { env: server.env });
    expect(code).toBe(1);
    for (const finding of [
      `The payload of msg_${lost.replaceAll('-', '')} is missing, and history holds no erasure of it.`,
      `The erasures row of era_${first.id.replaceAll('-', '')} has other message_ids than its event.`,
      `The erasures row of era_${second.id.replaceAll('-', '')} is missing.`,
      'has no basis in the events.',
    ]) {
      expect(stdout + stderr).toContain(finding);
    }

    expect((await runCli(['rebuild'], { env: server.env })).code).toBe(0);
    expect(await read()).toEqual(before);
  });
});
