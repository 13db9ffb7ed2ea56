import { describe, expect, test } from 'vitest';
import { waitFor } from '../harness/index.js';
import { refusingUrl } from '../harness/receiver.js';
import { bodyOf, useService } from './service.js';

// One quick retry: a delivery is `failed` after two attempts.
const service = useService({ RETRY_SCHEDULE: '10ms' });

describe('one delivery', () => {
  test('shows its payload and each attempt, with the URL that each went to', async () => {
    const account = await service.newAccount();
    const { path, receiver } = await account.addEndpoint({ status: 503, body: Buffer.from('busy\0\xff', 'latin1') });
    const data = { job_id: 'job_1', pages: 3 };
    const [id] = (await account.publish({ data, timestamp: '2025-01-15T12:30:02.9+02:00' })).delivery_ids;
    await account.delivery(id, { status: 'failed', last_status_code: 503, last_error: 'http_status' });

    receiver.respond(204);
    await bodyOf(200, service.api.patch(path, { url: `${receiver.origin}/fixed` }));
    expect(await bodyOf(202, service.api.post(`${account.path}/deliveries/${id}/retry`))).toMatchObject({ id });

    const failure = { trigger: 'automatic', url: receiver.url, outcome: 'failed', response_body: 'busy\0\ufffd' };
    expect(await account.delivery(id, { status: 'succeeded' })).toMatchObject({
      url: `${receiver.origin}/fixed`,
      attempt_count: 3,
      retry_requested_at: null,
      payload: { event: 'job.completed', timestamp: '2025-01-15T10:30:02Z', data },
      attempts: [
        { number: 1, status_code: 503, error: 'http_status', ...failure },
        { number: 2, ...failure },
        { number: 3, trigger: 'manual', url: `${receiver.origin}/fixed`, outcome: 'succeeded', response_body: null },
      ],
    });
  });

  test('can be cancelled until it is finished, and its attempt in flight is still recorded', async () => {
    const account = await service.newAccount();
    const { receiver } = await account.addEndpoint('hang');
    const [id] = (await account.publish()).delivery_ids;
    const [request] = await receiver.waitFor();
    const cancel = () => service.api.post(`${account.path}/deliveries/${id}/cancel`);

    expect(await bodyOf(202, cancel())).toMatchObject({ status: 'cancelled', next_attempt_at: null });
    request.answer(500);
    await account.delivery(id, { status: 'cancelled', attempt_count: 1, next_attempt_at: null });
    await bodyOf(409, cancel());
  });
});

describe('a bulk retry', () => {
  test('takes only what matches its filter', async () => {
    const account = await service.newAccount();
    const first = await account.addEndpoint(500);
    const second = await account.addEndpoint(500);
    const { id } = await account.publish();
    const { created_at } = await bodyOf(200, service.api.get(`${account.path}/messages/${id}`));
    await account.deliveries('status=failed', 2);
    await account.publish({ event: 'job.failed' });
    await account.deliveries('status=failed', 4);
    const count = async (filter: object) =>
      (await bodyOf(202, service.api.post(`${account.path}/deliveries/retry`, filter))).count;

    expect(await count({ until: created_at })).toBe(0);
    expect(await count({ status: 'cancelled' })).toBe(0);
    first.receiver.respond(200);
    expect(await count({ endpoint_id: first.id, event: 'job.failed', since: created_at })).toBe(1);
    expect(await account.deliveries('status=succeeded', 1)).toMatchObject([
      { endpoint_id: first.id, event: 'job.failed' },
    ]);

    await bodyOf(200, service.api.patch(second.path, { enabled: false }));
    await bodyOf(409, service.api.post(`${account.path}/deliveries/retry`, { endpoint_id: second.id }));
    expect(await count({})).toBe(1);
    await account.deliveries('status=succeeded', 2);
  });

  test('sends no message twice: not by two deliveries, not during its retry, and not once it has arrived', async () => {
    const account = await service.newAccount();
    const { id: endpoint_id, receiver } = await account.addEndpoint(500);
    const [arrives, failsTwice] = await account.publishMany(2);
    const resend = ({ id }: any) =>
      bodyOf(202, service.api.post(`${account.path}/messages/${id}/resend`, { endpoint_id }));
    const count = async (filter?: object) =>
      (await bodyOf(202, service.api.post(`${account.path}/deliveries/retry`, filter))).count;
    await resend(failsTwice);
    await account.deliveries('status=failed', 3);
    receiver.respond(200);
    await resend(arrives);
    await account.deliveries('status=succeeded', 1);

    receiver.respond('hang');
    expect(await count({ dry_run: true })).toBe(1);
    expect(await count({ destination: 'webhook_url' })).toBe(0);
    expect(await count({ destination: 'endpoint' })).toBe(1);
    const request = (await receiver.waitFor(8))[7];
    expect(request.headers['x-pdfrelay-message']).toBe(failsTwice.id);
    expect(await count()).toBe(0);
    request.answer(200);
    await account.deliveries('status=succeeded', 2);
    expect(await count()).toBe(0);

    // A resend of what has arrived is meant, so its failure is worth a retry.
    receiver.respond(500);
    await resend(arrives);
    await account.deliveries('status=failed', 3);
    expect(await count({ dry_run: true })).toBe(1);
  });

  test('retries each delivery once, though they fail again while it runs, and lets other traffic through', async () => {
    const [account, other] = [await service.newAccount(), await service.newAccount()];
    const { receiver } = await account.addEndpoint(500);
    await other.addEndpoint();
    for (let i = 0; i < 2; i++) await account.publishMany(800);
    const failedCount = async () => (await service.api.get(`${account.path}/stats`)).body.counts.failed;
    await waitFor(async () => (await failedCount()) === 1600);

    const [{ count }, beside] = await Promise.all([
      bodyOf(202, service.api.post(`${account.path}/deliveries/retry`)),
      other.publish(),
    ]);
    expect(count).toBe(1600);
    await other.delivery(beside.delivery_ids[0], { status: 'succeeded' });
    await receiver.waitFor(3 * 1600);
    const settled = await waitFor(async () => {
      const all = await service.api.list(`${account.path}/deliveries`);
      return all.every((delivery) => delivery.retry_requested_at === null) && all;
    });
    expect(new Set(settled.map((delivery) => `${delivery.status} ${delivery.attempt_count}`))).toEqual(
      new Set(['failed 3']),
    );
    expect(receiver.requests).toHaveLength(3 * 1600);
  });
});

describe('a replay', () => {
  test('sends an endpoint what it missed, and nothing that it got or would not get', async () => {
    const account = await service.newAccount();
    const { path, receiver } = await account.addEndpoint(200, { event_types: ['job.completed'] });
    const publish = (job_id: string, fields?: object) => account.publish({ data: { job_id }, ...fields });
    await publish('arrived');
    await account.deliveries('status=succeeded', 1);
    receiver.respond(500);
    await publish('failed');
    await account.deliveries('status=failed', 1);
    await bodyOf(200, service.api.patch(path, { enabled: false }));
    await publish('skipped');
    await publish('unwanted', { event: 'job.failed' });
    await publish('own url', { webhook_url: await refusingUrl() });
    const replay = (period: object) => service.api.post(`${path}/replay`, { since: '2025-01-15', ...period });
    await bodyOf(409, replay({}));

    await bodyOf(200, service.api.patch(path, { enabled: true }));
    receiver.respond('hang');
    expect(await bodyOf(202, replay({ until: '2025-01-16' }))).toMatchObject({ count: 0 });
    const counts = await Promise.all([replay({}), replay({})].map(async (call) => (await bodyOf(202, call)).count));
    expect(counts[0] + counts[1]).toBe(2);

    receiver.respond(200);
    for (const request of receiver.requests.slice(3)) request.answer(200);
    const succeeded = await account.deliveries('status=succeeded', 3);
    expect(succeeded.map(({ job_id, source }) => `${job_id} ${source}`).sort()).toEqual([
      'arrived routed',
      'failed replay',
      'skipped replay',
    ]);
    expect(await bodyOf(202, replay({}))).toMatchObject({ count: 0 });
  });
});

describe('a resend', () => {
  test.each([
    ['goes nowhere', refusingUrl, 1],
    ['is unusable', () => 'htps://localhost/hook', 0],
  ])('delivers a message whose webhook_url %s to a chosen endpoint', async (_, mistyped, earlier) => {
    const account = await service.newAccount();
    const endpoint = await account.addEndpoint();
    const message = await account.publish({ data: { job_id: 'job_1' }, webhook_url: await mistyped() });
    const path = `${account.path}/messages/${message.id}`;

    const { delivery_id } = await bodyOf(202, service.api.post(`${path}/resend`, { endpoint_id: endpoint.id }));
    await account.delivery(delivery_id, { status: 'succeeded', source: 'resend', url: endpoint.receiver.url });
    expect(endpoint.receiver.requests[0].headers['x-pdfrelay-message']).toBe(message.id);
    const { delivery_ids, deliveries } = await bodyOf(200, service.api.get(path));
    expect(delivery_ids).toEqual([...message.delivery_ids, delivery_id]);
    expect(deliveries).toMatchObject([
      ...message.delivery_ids.map((id: string) => ({ id, endpoint_id: null })),
      { id: delivery_id, endpoint_id: endpoint.id, status: 'succeeded' },
    ]);
    expect((await account.deliveries('job_id=job_1', earlier + 1))[0].id).toBe(delivery_id);
  });
});

describe('stats', () => {
  test('count what the lists show, by status, destination and time', async () => {
    const account = await service.newAccount();
    const good = await account.addEndpoint(200);
    const bad = await account.addEndpoint(500, { event_types: ['job.failed'] });
    await account.publishMany(2);
    await account.publish({ event: 'job.failed' });
    await account.publish({ webhook_url: good.receiver.url });
    await account.deliveries('status=succeeded', 4);
    await account.deliveries('status=failed', 1);

    const none = { pending: 0, retrying: 0, succeeded: 0, failed: 0, cancelled: 0 };
    const ago = (hours: number) => `?since=${new Date(Date.now() - hours * 3_600_000).toISOString()}`;
    const periods = { '': 'hour', [ago(1)]: 'minute', [ago(7 * 24)]: 'hour', [ago(30 * 24)]: 'day' };
    for (const [query, interval] of Object.entries({ ...periods, '?since=0001-01-01&until=9999-01-01': 'day' })) {
      const stats = await bodyOf(200, service.api.get(`${account.path}/stats${query}`));
      expect(stats).toMatchObject({
        interval,
        total: 5,
        counts: { ...none, succeeded: 4, failed: 1 },
        success_rate: 0.8,
      });
      expect(stats.attempts).toEqual({ succeeded: 4, failed: 2 });
      expect(stats.endpoints).toMatchObject([
        { endpoint_id: bad.id, counts: { ...none, failed: 1 }, success_rate: 0 },
        { endpoint_id: good.id, counts: { ...none, succeeded: 3 }, success_rate: 1 },
        { endpoint_id: null, counts: { ...none, succeeded: 1 }, success_rate: 1 },
      ]);
      expect(stats.series.reduce((sum: number, point: any) => sum + point.counts.succeeded, 0)).toBe(4);
      expect(stats.latency_ms.p50).toBeGreaterThan(0);
      expect(stats.latency_ms.p99).toBeGreaterThanOrEqual(stats.latency_ms.p50);
    }
  });

  test('of a quiet period are zeros, with no rate and no latency', async () => {
    const account = await service.newAccount();
    await account.addEndpoint();
    await account.publish();
    const stats = await bodyOf(200, service.api.get(`${account.path}/stats?since=2025-01-15&until=2025-01-16`));
    expect(stats).toMatchObject({ total: 0, success_rate: null, latency_ms: { p50: null }, endpoints: [] });
    expect(stats.series).toHaveLength(24);
  });
});
