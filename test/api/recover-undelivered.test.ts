import { describe, expect, test } from 'vitest';
import { runCli, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { bodyOf, receiverThatAnswers, refusal, useService, type TestAccount } from './service.js';

// A delivery fails after two attempts. One that is answered with LATER waits instead.
const service = useService({ RETRY_SCHEDULE: '10ms' });
const LATER = { status: 503, headers: { 'Retry-After': '3600' } };

const get = (path: string) => bodyOf(200, service.api.get(path));
const post = (path: string, body?: object) => bodyOf(202, service.api.post(path, body));
const enable = (path: string, enabled: boolean) => bodyOf(200, service.api.patch(path, { enabled }));
const owed = async (account: TestAccount) => (await get(`${account.path}/undelivered`)).data;
const recover = (account: TestAccount, scope?: object) => post(`${account.path}/undelivered/recover`, scope);
const standings = async (account: TestAccount, { id }) =>
  (await get(`${account.path}/messages/${id}/destinations`)).data;
const messagesAt = (receiver, from = 0) =>
  receiver.requests
    .slice(from)
    .map(({ headers }) => headers['x-pdfrelay-message'])
    .sort();
const idsOf = (messages) => messages.map(({ id }) => id).sort();

/** Per-request URLs to one origin, with so many deliveries failed and so many waiting. */
async function outage(account: TestAccount, failed: number, waiting: number) {
  const receiver = await receiverThatAnswers(500);
  const origin = new URL(receiver.url).origin;
  const counted = (row: object) =>
    waitFor(
      async () => expect(await owed(account)).toContainEqual(expect.objectContaining({ origin, ...row })) ?? true,
    );
  const messages = await account.publishMany(failed, { webhook_url: receiver.url });
  await counted({ failed });
  receiver.respond(LATER);
  messages.push(...(await account.publishMany(waiting, { webhook_url: receiver.url })));
  await counted({ failed, waiting });
  receiver.respond(200);
  return { receiver, origin, messages, before: receiver.requests.length };
}

test('one action sends what failed and what waits at one origin, though a new job has arrived there', async () => {
  const account = await service.newAccount();
  const [one, other] = [await outage(account, 4, 3), await outage(account, 1, 1)];
  const later = await account.publish({ webhook_url: one.receiver.url });
  await account.delivery(later.delivery_ids[0], { status: 'succeeded' });

  const { created_at } = await get(`${account.path}/messages/${one.messages[0].id}`);
  expect(await owed(account)).toMatchObject([
    { endpoint_id: null, origin: one.origin, waiting: 3, failed: 4, oldest_at: created_at, last_status_code: 503 },
    { origin: other.origin, waiting: 1, failed: 1 },
  ]);
  await account.deliveries(`undelivered=true&origin=${one.origin}&limit=3`, 7);

  expect(await recover(account, { origin: one.origin })).toEqual({ count: 7, paused: 0, disabled: 0 });
  await account.deliveries('status=succeeded', 8);
  expect(messagesAt(one.receiver, one.before + 1)).toEqual(idsOf(one.messages));
  expect(await owed(account)).toMatchObject([{ origin: other.origin }]);
  expect(await recover(account)).toMatchObject({ count: 2 });
});

test('a call with the as_of of its dry run acts on what was counted, names the paused, and is safe to repeat', async () => {
  const account = await service.newAccount();
  const [open, paused] = [await account.addEndpoint(500), await account.addEndpoint(500)];
  await account.publishMany(2);
  await account.deliveries('status=failed', 4);
  const { as_of, count } = await post(`${account.path}/deliveries/retry`, { dry_run: true });
  await account.publishMany(3);
  await account.deliveries('status=failed', 10);
  await bodyOf(200, service.api.post(`${paused.path}/pause`));

  expect(await post(`${account.path}/deliveries/retry`, { as_of })).toEqual({ count, paused: 2 });
  await open.receiver.waitFor(12);
  await waitFor(async () => (await owed(account))[0].failed === 5);
  expect(await owed(account)).toMatchObject([
    { endpoint_id: open.id, paused: false },
    { endpoint_id: paused.id, failed: 3, paused: true },
  ]);
  expect(await recover(account, { as_of })).toMatchObject({ count: 0 });
  expect(await recover(account, { dry_run: true })).toMatchObject({ count: 8, paused: 3 });
});

test('a call with as_of passes over an endpoint that its dry run did, though it has been enabled since', async () => {
  const account = await service.newAccount();
  const { id, path } = await account.addEndpoint(200);
  await enable(path, false);
  await account.publish();
  const { as_of, count } = await recover(account, { dry_run: true });
  const named = await recover(account, { endpoint_id: id, dry_run: true });
  await enable(path, true);

  expect([count, (await recover(account, { as_of })).count]).toEqual([0, 0]);
  expect([named.count, (await recover(account, { endpoint_id: id, as_of: named.as_of })).count]).toEqual([1, 1]);
});

test('Recover sends what the list counts, once, while a retry of an earlier delivery waits for a pause', async () => {
  const account = await service.newAccount();
  const { id, path, receiver } = await account.addEndpoint(500);
  const message = await account.publish();
  await post(`${account.path}/messages/${message.id}/resend`, { endpoint_id: id });
  await account.deliveries('status=failed', 2);
  await bodyOf(200, service.api.post(`${path}/pause`));
  await post(`${account.path}/deliveries/${message.delivery_ids[0]}/retry`);

  expect(await owed(account)).toMatchObject([{ failed: 1 }]);
  expect(await recover(account)).toMatchObject({ count: 1 });
  expect(await owed(account)).toEqual([]);
  expect(await account.delivery(message.delivery_ids[0])).toMatchObject({ retry_requested_at: null });
  receiver.respond(200);
  await bodyOf(200, service.api.post(`${path}/resume`));
  await account.deliveries('status=succeeded', 1);
  expect(receiver.requests).toHaveLength(5);
});

test('a request in flight is shown with its age, and no bulk action sends its message', async () => {
  const account = await service.newAccount();
  const { id, path, receiver } = await account.addEndpoint([500, 'hang']);
  const message = await account.publish();
  const [, request] = await receiver.waitFor(2);

  const { in_flight_since } = await account.delivery(message.delivery_ids[0]);
  expect(await get(`${account.path}/undelivered`)).toEqual({
    data: [],
    in_flight: [
      { endpoint_id: id, origin: new URL(receiver.url).origin, count: 1, oldest_started_at: in_flight_since },
    ],
  });
  expect(await standings(account, message)).toMatchObject([{ standing: 'in_flight', arrivals: 0 }]);
  expect(await post(`${account.path}/deliveries/retry`, { status: 'retrying' })).toMatchObject({ count: 0 });
  expect(await post(`${path}/replay`, { since: '2025-01-01' })).toMatchObject({ count: 0 });
  expect(await recover(account)).toMatchObject({ count: 0 });
  request.answer(200);
  await account.delivery(message.delivery_ids[0], { status: 'succeeded', in_flight_since: null });
});

test('a message that one of two endpoints missed is owed to it, and goes once it is enabled', async () => {
  const account = await service.newAccount();
  await account.publish();
  const [up, down] = [await account.addEndpoint(), await account.addEndpoint(200, { event_types: ['job.completed'] })];
  await enable(down.path, false);
  const message = await account.publish();
  await account.publish({ event: 'job.failed' });
  await account.deliveries('status=succeeded', 2);

  expect(await owed(account)).toMatchObject([{ endpoint_id: down.id, failed: 1, missed: 1, disabled: true }]);
  expect(await standings(account, message)).toMatchObject([
    { endpoint_id: up.id, standing: 'arrived', arrivals: 1 },
    { endpoint_id: down.id, standing: 'owed', delivery_id: null },
  ]);
  expect(await recover(account)).toMatchObject({ count: 0, disabled: 1 });
  expect(await recover(account, { endpoint_id: down.id, dry_run: true })).toMatchObject({ count: 1 });
  await bodyOf(409, service.api.post(`${account.path}/undelivered/recover`, { endpoint_id: down.id }));

  await enable(down.path, true);
  expect(await recover(account)).toMatchObject({ count: 1, disabled: 0 });
  await account.deliveries('status=succeeded', 3);
  expect(messagesAt(down.receiver)).toEqual([message.id]);
  expect(await owed(account)).toEqual([]);
});

test('a message sent by hand to an endpoint that is down is owed there, once, and no longer to its own URL', async () => {
  const account = await service.newAccount();
  const { messages, origin } = await outage(account, 1, 1);
  const { id: endpoint_id, receiver } = await account.addEndpoint(LATER);
  for (let n = 0; n < 2; n++) await post(`${account.path}/messages/${messages[0].id}/resend`, { endpoint_id });
  await account.deliveries('status=retrying', 3);
  expect(await owed(account)).toMatchObject([
    { endpoint_id, waiting: 1, failed: 0 },
    { origin, waiting: 1, failed: 0 },
  ]);

  receiver.respond(200);
  expect(await recover(account, { endpoint_id })).toMatchObject({ count: 1 });
  await account.deliveries('status=succeeded', 1);
  await account.deliveries(`status=retrying&endpoint_id=${endpoint_id}`, 0);
  expect(await post(`${account.path}/deliveries/retry`)).toMatchObject({ count: 0 });
  expect(await owed(account)).toMatchObject([{ origin }]);
});

test('what is dismissed leaves the list and every bulk action, until it is sent again by hand', async () => {
  const account = await service.newAccount();
  const { origin, messages, receiver } = await outage(account, 2, 1);
  const { key, id: actor } = await service.newKey('account', account);
  const dismiss = (body: object) => bodyOf(202, service.api.post(`${account.path}/undelivered/dismiss`, body, { key }));

  expect(await dismiss({ dry_run: true })).toMatchObject({ count: 2 });
  expect(await dismiss({ origin })).toEqual({ count: 2 });
  expect(await account.events('type=UndeliveredDismissed')).toMatchObject([
    { actor, data: { origin, message_ids: idsOf(messages.slice(0, 2)) } },
  ]);
  expect(await owed(account)).toMatchObject([{ waiting: 1, failed: 0 }]);
  expect(await standings(account, messages[0])).toMatchObject([{ standing: 'withdrawn' }]);
  expect(await post(`${account.path}/deliveries/retry`)).toMatchObject({ count: 0 });

  receiver.respond(500);
  await post(`${account.path}/deliveries/${messages[0].delivery_ids[0]}/retry`);
  await waitFor(async () => (await owed(account))[0].failed === 1);
});

test('nothing is owed once it is erased, or its endpoint is deleted', async () => {
  const account = await service.newAccount();
  await outage(account, 2, 1);
  await bodyOf(204, service.api.delete(`${account.path}/payloads?before=9999-01-01`));
  const { path } = await account.addEndpoint(500);
  await account.publish();
  await account.deliveries('status=failed', 3);
  await bodyOf(204, service.api.delete(path));
  expect(await owed(account)).toMatchObject([{ endpoint_id: null, waiting: 1, failed: 0 }]);
  expect(await recover(account, { dry_run: true })).toMatchObject({ count: 1 });
});

test('test sends count nowhere', async () => {
  const account = await service.newAccount();
  const { path } = await account.addEndpoint([500, 500, 200]);
  for (let n = 0; n < 2; n++) await post(`${path}/test`);
  await account.deliveries('status=failed', 2);
  await account.publish();
  await account.deliveries('status=succeeded', 1);

  expect(await owed(account)).toEqual([]);
  expect(await post(`${account.path}/deliveries/retry`)).toMatchObject({ count: 0 });
  expect(await get(`${account.path}/stats`)).toMatchObject({ total: 1, success_rate: 1, attempts: { failed: 0 } });
});

test("a retry for a group of failing destinations takes all that waits there, and nothing of the origin's others", async () => {
  const receiver = await receiverThatAnswers(LATER);
  const [refused, other] = [await service.newAccount(), await service.newAccount()];
  for (const account of [refused, other]) await account.publishMany(2, { webhook_url: receiver.url });
  for (const account of [refused, other]) await account.deliveries('status=retrying', 2);
  receiver.respond({ ...LATER, status: 429 });
  await refused.publish({ webhook_url: receiver.url });
  const group = { origin: new URL(receiver.url).origin, error: 'http_status', status_code: 429 };
  const row = await waitFor(
    async () => (await get(`/v1/failing-destinations?${new URLSearchParams(group as any)}`)).data[0],
  );

  const count = async (more: object) =>
    (await post('/v1/deliveries/retry', { ...group, status: 'retrying', dry_run: true, ...more })).count;
  expect([row.waiting, await count({ by_destination: true }), await count({})]).toEqual([3, 3, 1]);
});

test('a scope that is unclear, or not of the account, is refused', async () => {
  const [account, other] = [await service.newAccount(), await service.newAccount()];
  const { id: endpoint_id, receiver } = await account.addEndpoint();
  const origin = new URL(receiver.url).origin;
  for (const action of ['recover', 'dismiss']) {
    const call = (of: TestAccount, body: object) => service.api.post(`${of.path}/undelivered/${action}`, body);
    expect(await refusal(call(account, { endpoint_id, origin }))).toHaveProperty('origin');
    await bodyOf(404, call(other, { endpoint_id }));
  }
  expect(await refusal(service.api.get(`${account.path}/deliveries?origin=${origin}`))).toHaveProperty('origin');
  await bodyOf(404, service.api.get('/v1/accounts/nobody/undelivered'));
});

test('the command line recovers, dismisses, and asks before it sends what has arrived', async () => {
  const account = await service.newAccount();
  const [one, other] = [await outage(account, 1, 1), await outage(account, 2, 1)];
  const env = { PDFRELAY_URL: service.server.url, PDFRELAY_API_KEY: (await service.newKey('account', account)).key };
  const cli = (...args: string[]) => runCli(args, { env });

  expect((await cli('undelivered', 'list')).stdout).toMatch(new RegExp(`${other.origin} +1 +2 .* 503`));
  expect((await cli('recover', '--origin', one.origin)).stdout).toBe('Queued 2 messages.\n');
  expect((await cli('undelivered', 'dismiss', '--yes')).stdout).toBe('Dismissed 2 messages.\n');
  await account.deliveries('status=succeeded', 2);

  const { id } = one.messages[0];
  expect(await cli('send-again', id)).toMatchObject({ code: 2, stderr: expect.stringContaining('It arrived at') });
  expect(await cli('send-again', id, '--yes')).toMatchObject({ code: 0 });
  await waitFor(async () => (await standings(account, { id }))[0].arrivals === 2);
});

describe.skipIf(lacks('postgres'))('all that the tests above have left', () => {
  const cli = (...args: string[]) => runCli(args, { env: service.server.env });
  const rows = (states: string) =>
    service.server.query(`SELECT * FROM undelivered WHERE state IN (${states}) ORDER BY message_id, endpoint_id`);

  test('verifies, is rebuilt from history, and is what an upgrade makes of it', async () => {
    const account = await service.newAccount();
    await enable((await account.addEndpoint()).path, false);
    await account.publishMany(2);
    await post(`${account.path}/undelivered/dismiss`);
    await account.publishMany(2);
    const all = "'waiting', 'failed', 'missed', 'dismissed'";
    const before = await rows(all);
    expect(await cli('audit', 'verify')).toMatchObject({ code: 0 });

    await service.server.query('TRUNCATE undelivered');
    expect(await cli('audit', 'verify')).toMatchObject({ code: 1, stdout: expect.stringContaining('undelivered row') });
    expect(await cli('rebuild')).toMatchObject({ code: 0 });
    expect(await rows(all)).toEqual(before);

    await service.server.query("DROP TABLE undelivered; DELETE FROM migrations WHERE name LIKE 'CreateUndelivered%'");
    expect(await cli('migrate')).toMatchObject({ code: 0 });
    // No earlier format has dismissals.
    const undismissed = (row) => ({ ...row, state: row.state === 'dismissed' ? expect.any(String) : row.state });
    expect(await rows(all)).toEqual(before.map(undismissed));
  });
});
