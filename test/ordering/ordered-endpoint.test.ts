import { setImmediate } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { runCli, startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { bodyOf } from '../sending/customer.js';
import { COME_BACK_LATER, newLine, requested } from './line.js';

let server: Server;
let second: Server;

describe.skipIf(lacks('postgres'))('an ordered endpoint', () => {
  beforeAll(async () => {
    server = await startServer({ env: { RETRY_SCHEDULE: '50ms,50ms' } });
    second = await startServer({ env: server.env });
  });

  test.concurrent('gets one request at a time in commit order, from two processes and through retries', async () => {
    let [open, mostOpen] = [0, 0];
    const { customer, arrived } = await newLine(server, async ({ headers }, index) => {
      mostOpen = Math.max(mostOpen, ++open);
      await setImmediate();
      open--;
      return index % 25 === 3 && headers['x-pdfrelay-attempt'] === '1' ? 500 : 200;
    });
    const publish = async (through: Server, size: number) => {
      for (let i = 0; i < 8; i++) {
        const messages = Array.from({ length: size }, () => customer.message());
        bodyOf(await through.post('/v1/messages', messages));
      }
    };
    await Promise.all([publish(server, 1), publish(second, 1), publish(server, 7), publish(second, 7)]);

    const ids = (await requested(server, customer)).map(({ stream }) => stream);
    expect(ids).toHaveLength(128);
    await customer.until(ids[127], 'succeeded');
    expect(arrived().filter((id, i, all) => id !== all[i - 1])).toEqual(ids);
    expect(arrived().length).toBeGreaterThan(ids.length);
    expect(mostOpen).toBe(1);
  });

  test.concurrent('holds the line behind a retry, says what it waits for, and lets a test through', async () => {
    const { customer, endpoint, arrived, waits } = await newLine(server, [COME_BACK_LATER, 200]);
    const [front, next, last] = await customer.publishMany(3);
    expect(await customer.until(front, 'retrying')).toMatchObject({ waiting_for: null, waiting_reason: null });
    expect((await waits(last, front)).waiting_reason).toContain('in order');

    const sample = bodyOf(await server.post(`${endpoint}/test`, {})).delivery_id;
    await customer.until(sample, 'succeeded');
    // A manual retry of one that waits keeps its place, and that of the front goes at once.
    expect([await customer.act(last, 'retry'), await customer.act(front, 'retry')]).toEqual([202, 202]);

    expect(await customer.until(last, 'succeeded')).toMatchObject({ waiting_for: null, waiting_reason: null });
    expect(arrived()).toEqual([front, sample, front, next, last]);
  });

  test.concurrent('counts the attempts of a front that is due again at once', async () => {
    const { customer, receiver, waits } = await newLine(server, ['hang', 500, 200]);
    const [front, next] = await customer.publishMany(2);
    const [request] = await receiver.waitFor(1);
    await waits(next, front);
    // Its manual attempt fails, and its first automatic one is overdue by then.
    await customer.act(next, 'retry');
    request.answer(200);

    const { attempts } = await customer.until(next, 'succeeded', 2);
    expect(attempts.map(({ trigger }: any) => trigger)).toEqual(['manual', 'automatic']);
    expect(receiver.requests.map(({ headers }) => headers['x-pdfrelay-attempt'])).toEqual(['1', '1', '2']);
  });

  test.concurrent('goes on when the front has failed for good, or is cancelled', async () => {
    const { customer, arrived } = await newLine(server, [500, 500, 500, COME_BACK_LATER, 200]);
    const [failing, cancelled, dropped, last] = await customer.publishMany(4);
    await customer.until(cancelled, 'retrying');
    await customer.act(dropped, 'cancel');
    await customer.act(cancelled, 'cancel');

    await customer.until(last, 'succeeded');
    expect(arrived()).toEqual([failing, failing, failing, cancelled, last]);
  });

  test.concurrent('waits for the request of a front that is cancelled in flight', async () => {
    const { customer, receiver, endpoint, arrived, waits } = await newLine(server, ['hang', 200]);
    const [front, next] = await customer.publishMany(2);
    const [request] = await receiver.waitFor(1);
    await customer.act(front, 'cancel');
    const sample = bodyOf(await server.post(`${endpoint}/test`, {})).delivery_id;
    await customer.until(sample, 'succeeded');
    await waits(next, front);

    request.answer(500);
    await customer.until(next, 'succeeded');
    expect(arrived()).toEqual([front, sample, next]);
  });

  test.concurrent('puts a resend, and a manual retry of a finished delivery, at the back', async () => {
    const { customer, endpoint, arrived, waits } = await newLine(server, [200, COME_BACK_LATER, 200]);
    const [finished, front, next] = await customer.publishMany(3);
    await customer.until(front, 'retrying');
    await customer.act(finished, 'retry');
    const resend = `${customer.path}/messages/${(await customer.delivery(finished)).message_id}/resend`;
    const resent = bodyOf(await server.post(resend, { endpoint_id: endpoint.split('/').at(-1) })).delivery_id;
    const last = await customer.publish();
    await waits(finished, front);

    await customer.act(front, 'retry');
    await customer.until(last, 'succeeded');
    expect(arrived()).toEqual([finished, front, front, next, finished, resent, last]);
  });

  test.concurrent('goes on when a retried test joins it ahead of the delivery that has the turn', async () => {
    const { customer, receiver, endpoint, arrived } = await newLine(server, ['hang', COME_BACK_LATER, 200]);
    const hasPlace = (id: string, state: string) => {
      const text = 'SELECT FROM open_deliveries WHERE id = $1 AND state = $2 AND place IS NOT NULL';
      return waitFor(async () => (await server.query(text, [id.slice(4), state])).length > 0);
    };
    const sample = bodyOf(await server.post(`${endpoint}/test`, {})).delivery_id;
    const [request] = await receiver.waitFor(1);
    await customer.act(sample, 'retry');
    const retrying = await customer.publish();
    await hasPlace(retrying, 'waiting');
    request.answer(500);
    await hasPlace(sample, 'in_line');

    await server.query(`UPDATE open_deliveries SET due_at = now() WHERE id = $1`, [retrying.slice(4)]);
    await customer.until(sample, 'succeeded');
    expect(arrived()).toEqual([sample, retrying, retrying, sample]);
  });

  test.concurrent('waits for the requests in flight when it is switched on, and orders its backlog', async () => {
    const { customer, receiver, endpoint, arrived } = await newLine(server, [200, COME_BACK_LATER, 'hang', 200], {
      ordered: false,
    });
    const first = await customer.publish();
    await customer.until(first, 'succeeded');
    const retrying = await customer.publish();
    await customer.until(retrying, 'retrying');
    const inFlight = await customer.publish();
    const request = (await receiver.waitFor(3))[2];
    bodyOf(await server.patch(endpoint, { ordered: true }));
    const last = await customer.publish();
    await customer.act(retrying, 'retry');
    const sample = bodyOf(await server.post(`${endpoint}/test`, {})).delivery_id;
    await customer.until(sample, 'succeeded');

    request.answer(500);
    await customer.until(last, 'succeeded');
    expect(arrived()).toEqual([first, retrying, inFlight, sample, retrying, inFlight, last]);
  });

  test.concurrent('lets its line go when it is switched off', async () => {
    const { customer, endpoint, waits } = await newLine(server, [COME_BACK_LATER, 200]);
    const [front, ...behind] = await customer.publishMany(5);
    await customer.until(front, 'retrying');
    await waits(behind[3], front);

    bodyOf(await server.patch(endpoint, { ordered: false }));
    for (const id of behind) await customer.until(id, 'succeeded');
    expect(await customer.delivery(front)).toMatchObject({ status: 'retrying', attempt_count: 1 });
  });

  test.concurrent('waits for all that was sent while it was switched off, not only for its old front', async () => {
    const { customer, receiver, endpoint, arrived } = await newLine(server, ['hang', 200, 'hang', 200]);
    const [front, released] = await customer.publishMany(2);
    await receiver.waitFor(1);
    bodyOf(await server.patch(endpoint, { ordered: false }));
    await customer.until(released, 'succeeded');
    const unordered = await customer.publish();
    const [frontRequest, , unorderedRequest] = await receiver.waitFor(3);
    // A change in flight takes its row out of the lane, as being leased at birth does.
    await customer.act(unordered, 'cancel');
    bodyOf(await server.patch(endpoint, { ordered: true }));
    const last = await customer.publish();

    frontRequest.answer(200);
    await customer.until(front, 'succeeded');
    const sample = bodyOf(await server.post(`${endpoint}/test`, {})).delivery_id;
    await customer.until(sample, 'succeeded');
    unorderedRequest.answer(200);
    await customer.until(last, 'succeeded');
    expect(arrived()).toEqual([front, released, unordered, sample, last]);
  });

  test.concurrent('keeps its order through a pause and under a rate limit', async () => {
    const { customer, receiver, endpoint, arrived } = await newLine(server, ['hang', 200], { rate_limit: 50 });
    const before = await customer.publishMany(5);
    const [request] = await receiver.waitFor(1);
    bodyOf(await server.post(`${endpoint}/pause`));
    request.answer(200);
    const during = await customer.publishMany(5);
    const parked = `SELECT FROM open_deliveries WHERE account_id = $1 AND state = 'paused'`;
    await waitFor(async () => (await server.query(parked, [customer.id])).length > 0);
    expect(arrived()).toEqual([before[0]]);

    bodyOf(await server.post(`${endpoint}/resume`));
    await customer.until(during[4], 'succeeded');
    expect(arrived()).toEqual([...before, ...during]);
  });

  test.concurrent('has its line cancelled when it is disabled, and recovers oldest first', async () => {
    const { customer, receiver, endpoint, waits } = await newLine(server, [COME_BACK_LATER, 200]);
    const since = new Date(Date.now() - 60_000).toISOString();
    const messages: any[] = Array.from({ length: 6 }, () => customer.message());
    const publish = async (some: object[]) => bodyOf(await server.post('/v1/messages', some)).data;
    const ids = (await publish(messages.slice(0, 2))).flatMap(({ delivery_ids }: any) => delivery_ids);
    await customer.until(ids[0], 'retrying');
    await waits(ids[1], ids[0]);
    bodyOf(await server.patch(endpoint, { enabled: false }));
    for (const id of ids) await customer.until(id, 'cancelled');
    await publish(messages.slice(2));

    bodyOf(await server.patch(endpoint, { enabled: true }));
    expect(bodyOf(await server.post(`${endpoint}/recover`, { since })).count).toBe(6);
    const requests = (await receiver.waitFor(7)).slice(1);
    expect(requests.map(({ json }) => json.data.job_id)).toEqual(messages.map(({ data }) => data.job_id));
  });

  test.concurrent('recovers failed and skipped messages in the order of their publishing', async () => {
    let status = 500;
    const { customer, receiver, endpoint } = await newLine(server, () => status);
    const since = new Date(Date.now() - 60_000).toISOString();
    const messages: any[] = Array.from({ length: 4 }, () => customer.message());
    for (const [i, message] of messages.entries()) {
      bodyOf(await server.patch(endpoint, { enabled: i % 2 === 1 }));
      for (const id of bodyOf(await server.post('/v1/messages', message)).delivery_ids)
        await customer.until(id, 'failed');
    }

    status = 200;
    bodyOf(await server.post(`${endpoint}/recover`, { since }));
    const requests = (await receiver.waitFor(10)).slice(6);
    expect(requests.map(({ json }) => json.data.job_id)).toEqual(messages.map(({ data }) => data.job_id));
  });

  test.concurrent.for([
    ['replay', (endpoint: string) => `${endpoint}/replay`],
    ['recovery', (endpoint: string) => `${endpoint}/recover`],
  ] as const)('gets a %s of several chunks oldest first', async ([, path]) => {
    const { customer, receiver, endpoint } = await newLine(server, COME_BACK_LATER, { enabled: false });
    const messages: any[] = Array.from({ length: 510 }, () => customer.message());
    bodyOf(await server.post('/v1/messages', messages));
    bodyOf(await server.patch(endpoint, { enabled: true }));

    bodyOf(await server.post(path(endpoint), { since: new Date(Date.now() - 600_000).toISOString() }));
    const jobs = messages.map(({ data }) => data.job_id);
    expect((await requested(server, customer)).map(({ data }) => data.job_id)).toEqual(jobs);
    expect((await receiver.waitFor(1))[0].json.data.job_id).toBe(jobs[0]);
  });

  test('is no part of the backlog while it is blocked, and keeps its order through a rebuild', async () => {
    const { customer, arrived, waits } = await newLine(server, [COME_BACK_LATER, 200]);
    const ids = await customer.publishMany(4);
    await customer.until(ids[0], 'retrying');
    await waits(ids[3], ids[0]);
    const backlog = async () => bodyOf(await server.get('/v1/overview')).backlog;
    await waitFor(async () => (await backlog()).ready === 0);
    expect(await backlog()).toMatchObject({ held: 0, oldest_due_seconds: 0 });
    expect((await backlog()).in_line).toBeGreaterThanOrEqual(3);
    const failing = async () => bodyOf(await server.get(`${customer.path}/failing-destinations`)).data;
    expect(await waitFor(async () => (await failing())[0])).toMatchObject({ waiting: 4 });

    await server.query(`UPDATE open_deliveries SET place = place + 100 WHERE id = $1`, [ids[1].slice(4)]);
    const verified = await runCli(['audit', 'verify'], { env: server.env });
    expect(`${verified.stdout}${verified.stderr}`.match(/dlv_\w+ has \w+/g)).toEqual([`${ids[1]} has place`]);
    expect((await runCli(['rebuild'], { env: server.env })).code).toBe(0);

    await customer.act(ids[0], 'retry');
    await customer.until(ids[3], 'succeeded');
    expect(arrived()).toEqual([ids[0], ...ids]);
  });
});
