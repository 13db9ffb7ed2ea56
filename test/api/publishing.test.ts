import { describe, expect, test } from 'vitest';
import { createTopic, uniqueName, waitFor, type Topic } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { bodyOf, refusal, useService } from './service.js';

const KIB = 1024;

describe('POST /v1/messages', () => {
  const service = useService({ ROLES: 'api' });
  const publish = (body: unknown) => service.api.post('/v1/messages', body);

  test('one message gets one outcome, and an array gets one for each, in order', async () => {
    const account = await service.newAccount();
    await account.addEndpoint(200, { event_types: ['job.completed'] });
    const message = account.message();
    const first = await bodyOf(202, publish(message));
    expect(first).toEqual({ id: expect.any(String), status: 'accepted', delivery_ids: [expect.any(String)] });

    const others = [account.message({ data: {} }), account.message({ event: 'job.failed' }), null];
    expect((await bodyOf(202, publish([message, ...others]))).data).toMatchObject([
      { ...first, status: 'duplicate' },
      { status: 'rejected', errors: [{ field: 'data.job_id' }] },
      { status: 'skipped', reason: 'not_subscribed' },
      { status: 'rejected' },
    ]);
    expect(await bodyOf(202, publish([]))).toEqual({ data: [] });
  });

  test('one invalid message is a 400 that names each field at fault', async () => {
    expect(Object.keys(await refusal(publish('')))).toEqual(['event', 'account_id', 'data']);
    expect(await refusal(publish('{"event":'))).toEqual({ body: expect.stringContaining('JSON') });
    expect(await refusal(publish('7'))).toEqual({ message: expect.stringContaining('object') });
  });

  test('whatever data holds comes back unchanged in the payload', async () => {
    const account = await service.newAccount();
    const data = '{"job_id":"job_1","__proto__":{"constructor":1},"text":"\\u0000\\ud800"}';
    const { id } = await bodyOf(202, publish(`{"event":"job.failed","account_id":"${account.id}","data":${data}}`));
    const { payload } = await bodyOf(200, service.api.get(`${account.path}/messages/${id}`));
    expect(JSON.stringify(payload.data)).toBe(data);
  });

  test('each limit is named when it is passed', async () => {
    const account = await service.newAccount();
    const message = JSON.stringify(account.message());
    const nested = message.replace('"data":{', `"data":{"deep":${'['.repeat(50_000)}${']'.repeat(50_000)},`);

    expect(JSON.stringify(await refusal(publish(nested)))).toContain('32');
    expect((await refusal(publish(message + ' '.repeat(256 * KIB)))).message).toContain('256 KiB');
    expect((await refusal(publish(Array(1001).fill({})))).body).toContain('1000');
    expect((await bodyOf(413, publish(`[${message}]`.padEnd(16 * KIB * KIB + 1)))).detail).toContain('16 MiB');
    expect(await service.api.list(`${account.path}/messages`)).toEqual([]);
  });

  test('more requests of the largest size than fit in memory at once take turns', async () => {
    const account = await service.newAccount();
    const largest = () => publish(`[${JSON.stringify(account.message())}]`.padEnd(16 * KIB * KIB));
    await Promise.all(Array.from({ length: 5 }, () => bodyOf(202, largest())));
    expect(await service.api.list(`${account.path}/messages`)).toHaveLength(5);
  });
});

describe.skipIf(lacks('kafka'))('rejected messages', () => {
  let topic: Topic;
  const service = useService(async () => (topic = await createTopic()).env);

  test('are found by job or account with their cause, and only an admin sees their bytes', async () => {
    const [account_id, job_id] = [uniqueName('acct'), uniqueName('job')];
    const record = JSON.stringify({ event: 'job.completed', account_id, timestamp: 1736937002, data: { job_id } });
    await topic.produce(['{', record]);
    const [rejected] = await waitFor(
      async () => (await service.api.get(`/v1/messages?job_id=${job_id}`)).body.rejected,
    );
    const where = { topic: topic.name, partition: 0, offset: '1' };
    expect(rejected).toMatchObject({ account_id, job_id, reason: expect.stringContaining('timestamp'), ...where });

    const { key } = await service.newKey('support');
    for (const path of [`job_id=${job_id}`, `account_id=${account_id}`].map((q) => `/v1/rejected-messages?${q}`)) {
      expect((await service.api.get(path)).body.data).toEqual([
        { ...rejected, raw: btoa(record), key: null, headers: [], key_or_headers_cut_short: false },
      ]);
      expect((await service.api.get(path, { key })).body.data).toEqual([rejected]);
    }
    expect(rejected).not.toHaveProperty('raw');
  });

  test('that are large come a few to a page, and paging still finds them all', async () => {
    const account_id = uniqueName('acct');
    const record = JSON.stringify({ account_id }).padEnd(250 * KIB);
    for (let sent = 0; sent < 36; sent += 3) await topic.produce([record, record, record]);
    await topic.consumed();

    const path = `/v1/rejected-messages?account_id=${account_id}`;
    expect((await service.api.get(path)).body.data).toHaveLength(32);
    expect((await service.api.list(path)).map(({ raw }) => atob(raw) === record)).toEqual(Array(36).fill(true));
  });
});
