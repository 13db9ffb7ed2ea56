import { describe, expect, test } from 'vitest';
import { waitFor } from '../harness/index.js';
import { bodyOf, useService, type TestAccount } from './service.js';

// As on the default schedule, a delivery that fails once then waits. Only a test send or a manual retry ends sooner.
const service = useService({ RETRY_SCHEDULE: '1h' });

const post = (path: string, body?: object) => bodyOf(202, service.api.post(path, body));
const enable = (path: string, enabled: boolean) => bodyOf(200, service.api.patch(path, { enabled }));
const publish = (account: TestAccount, job_id: string, fields?: object) =>
  account.publish({ data: { job_id }, ...fields });
const jobsOf = (requests: any[]) => requests.map(({ json }) => json.data.job_id).sort();

describe('recovering an endpoint', () => {
  test('sends what waits now, from the message that failed first, but not what was cancelled one by one', async () => {
    const account = await service.newAccount();
    await publish(account, 'before the endpoint');
    const { path, receiver } = await account.addEndpoint(200);
    expect(await post(`${path}/recover`)).toEqual({ count: 0, paused: 0, since: null });
    await publish(account, 'arrived');
    await account.deliveries('status=succeeded', 1);
    receiver.respond(500);
    await publish(account, 'first');
    const [first] = await account.deliveries('status=retrying', 1);
    await publish(account, 'second');
    const cancelled = await publish(account, 'cancelled');
    await account.deliveries('status=retrying', 3);
    await post(`${account.path}/deliveries/${cancelled.delivery_ids[0]}/cancel`);
    receiver.respond(200);

    const eventsBefore = await account.events();
    expect(await post(`${path}/recover`, { dry_run: true })).toMatchObject({ count: 2, since: first.created_at });
    expect(await post(`${account.path}/deliveries/retry`, { status: 'retrying', dry_run: true })).toMatchObject({
      count: 2,
    });
    expect(await post(`${path}/replay`, { since: '2025-01-15', dry_run: true })).toMatchObject({ count: 1 });
    const afterFirst = new Date(Date.parse(first.created_at) + 1).toISOString();
    expect(await post(`${path}/recover`, { since: afterFirst, dry_run: true })).toMatchObject({
      count: 1,
      since: afterFirst,
    });
    expect(await account.events()).toEqual(eventsBefore);

    expect(await post(`${path}/recover`)).toMatchObject({ count: 2, since: first.created_at });
    await account.deliveries('status=succeeded', 3);
    await account.deliveries('', 4);
    expect(jobsOf(receiver.requests.slice(4))).toEqual(['first', 'second']);
    expect(await post(`${path}/recover`)).toMatchObject({ count: 0 });
  });

  test('after a disabling, sends what that cancelled and what was skipped, once though two run at once', async () => {
    const account = await service.newAccount();
    const old = await publish(account, 'resent');
    await publish(account, 'unrelated');
    const { id, path, receiver } = await account.addEndpoint(500, { event_types: ['job.completed'] });
    await publish(account, 'interrupted');
    await post(`${account.path}/messages/${old.id}/resend`, { endpoint_id: id });
    await account.deliveries('status=retrying', 2);
    await enable(path, false);
    await account.deliveries('status=cancelled', 2);
    await publish(account, 'skipped');
    await publish(account, 'unwanted', { event: 'job.failed' });

    await bodyOf(409, service.api.post(`${path}/recover`));
    const { created_at } = await bodyOf(200, service.api.get(`${account.path}/messages/${old.id}`));
    expect(await post(`${path}/recover`, { dry_run: true })).toMatchObject({ count: 3, since: created_at });

    await enable(path, true);
    receiver.respond(200);
    const answers = await Promise.all([1, 2, 3].map(() => post(`${path}/recover`)));
    expect(answers.reduce((sum, { count }) => sum + count, 0)).toBe(3);
    await account.deliveries('status=succeeded', 3);
    await account.deliveries('', 5);
    expect(jobsOf(receiver.requests.slice(2))).toEqual(['interrupted', 'resent', 'skipped']);
  });

  test('leaves an attempt in flight to itself, and what is erased', async () => {
    const account = await service.newAccount();
    await publish(account, 'erased');
    await bodyOf(204, service.api.delete(`${account.path}/payloads?before=9999-01-01`));
    const { path, receiver } = await account.addEndpoint('hang');
    await publish(account, 'in flight');
    const [request] = await receiver.waitFor();
    expect(await post(`${path}/recover`, { since: '2025-01-15' })).toMatchObject({ count: 0 });
    request.answer(200);
  });

  test("is not found for another account's endpoint", async () => {
    const { id } = await (await service.newAccount()).addEndpoint();
    const other = await service.newAccount();
    for (const dry_run of [true, false]) {
      await bodyOf(404, service.api.post(`${other.path}/endpoints/${id}/recover`, { dry_run }));
    }
  });
});

describe('the stats of an outage', () => {
  test('show its failed attempts at once, while no delivery has failed', async () => {
    const account = await service.newAccount();
    const { id, path, receiver } = await account.addEndpoint(200);
    await account.publish();
    await account.deliveries('status=succeeded', 1);
    receiver.respond(500);
    await account.publishMany(3);
    await account.deliveries('status=retrying', 3);
    const stats = () => bodyOf(200, service.api.get(`${account.path}/stats`));

    const health = { success_rate: 1, attempts: { succeeded: 1, failed: 3 }, first_attempt_success_rate: 0.25 };
    expect(await stats()).toMatchObject({ ...health, endpoints: [{ endpoint_id: id, ...health }] });

    receiver.respond(200);
    await post(`${path}/recover`);
    await account.deliveries('status=succeeded', 4);
    await waitFor(async () => (await service.server.query('SELECT FROM stats_changes')).length === 0);
    const { series, ...after } = await stats();
    expect(after).toMatchObject({ attempts: { succeeded: 4, failed: 3 }, first_attempt_success_rate: 0.25 });
    expect(series.reduce((sum: number, { attempts }: any) => sum + attempts.failed, 0)).toBe(3);
  });
});
