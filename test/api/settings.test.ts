import { createHmac } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { describe, expect, test } from 'vitest';
import { uniqueName, waitFor } from '../harness/index.js';
import type { ReceivedRequest } from '../harness/receiver.js';
import { bodyOf, receiverThatAnswers, refusal, useService } from './service.js';

const service = useService({ RETRY_SCHEDULE: '1h' });

function signedWith({ body, headers }: ReceivedRequest, secret: string): { own: boolean; standard: boolean } {
  const own = createHmac('sha256', secret).update(body).digest('hex') === headers['x-pdfrelay-signature'];
  try {
    new Webhook(secret, secret.startsWith('whsec_') ? {} : { format: 'raw' }).verify(body, headers);
    return { own, standard: true };
  } catch {
    return { own, standard: false };
  }
}

describe('accounts', () => {
  test('PUT creates with 201, renames with 200, and records only what changes', async () => {
    const { api } = service;
    const account = await service.newAccount({ name: 'First' });
    expect(await bodyOf(200, api.put(account.path, {}))).toMatchObject({ id: account.id, name: 'First' });
    expect(await bodyOf(200, api.put(account.path, { name: 'Second' }))).toMatchObject({ name: 'Second' });
    await bodyOf(200, api.put(account.path, { name: 'Second' }));
    await bodyOf(200, api.put(account.path, { name: null }));

    expect(await bodyOf(200, api.get(account.path))).toMatchObject({ name: null });
    expect((await account.events()).map(({ type, data }) => [type, data.name, 'name_sha256' in data])).toEqual([
      ['AccountCreated', null, true],
      ['AccountRenamed', null, true],
      ['AccountRenamed', null, false],
    ]);
  });

  test('ten PUTs of a new account at once create it once', async () => {
    const path = `/v1/accounts/${uniqueName('acct')}`;
    // One key's calls to a route would run one at a time.
    const admins = await Promise.all(Array.from({ length: 10 }, () => service.newKey('admin')));
    const replies = await Promise.all(admins.map(({ key }) => service.api.put(path, undefined, { key })));
    expect(replies.map(({ status }) => status).sort()).toEqual([...Array(9).fill(200), 201]);
  });

  test('an account is found by any part of its id or name, in any case, with % and _ as plain text', async () => {
    const path = '/v1/accounts/Org.Zq7_North';
    await bodyOf(201, service.api.put(path, { name: 'The 100% Quince Press' }));
    const finds = async (q: string) =>
      (await service.api.list(`/v1/accounts?q=${encodeURIComponent(q)}`)).some(({ id }) => id === 'Org.Zq7_North');

    for (const q of ['Org.Z', 'zq7_n', 'NORTH', 'the 1', 'quince', '0% q', ' press '])
      expect(await finds(q), q).toBe(true);
    for (const q of ['zq__north', 'the%press', 'quinces', '\\']) expect(await finds(q), q).toBe(false);
  });

  test('an unknown account is 404 on each of its lists, not an empty page', async () => {
    for (const rest of ['', '/secret', '/endpoints', '/messages', '/deliveries', '/stats']) {
      expect((await bodyOf(404, service.api.get(`/v1/accounts/nobody${rest}`))).detail).toContain('no account nobody');
    }
    await bodyOf(404, service.api.post('/v1/accounts/nobody/deliveries/retry'));
  });
});

describe('secrets', () => {
  test('a generated secret is whsec_ and 32 bytes in base64, and browsers are told not to store it', async () => {
    const { body, headers } = await service.api.get(`${(await service.newAccount()).path}/secret`);
    expect(body).toEqual({
      secret: expect.stringMatching(/^whsec_[A-Za-z0-9+/]{43}=$/),
      previous_secret: null,
      previous_expires_at: null,
    });
    expect(headers.get('cache-control')).toBe('no-store');
  });

  test('an imported secret signs; importing it again is harmless, and another points to rotation', async () => {
    const secret = 'the secret of an earlier sender';
    const account = await service.newAccount({ secret });
    const { receiver } = await account.addEndpoint();
    await bodyOf(200, service.api.put(account.path, { secret }));
    const conflict = await bodyOf(409, service.api.put(account.path, { secret: `${secret}!`, name: 'Not saved' }));
    await account.publish();

    expect(conflict.detail).toContain('/secret/rotate');
    expect(await bodyOf(200, service.api.get(account.path))).toMatchObject({ name: null });
    expect(signedWith((await receiver.waitFor())[0], secret)).toEqual({ own: true, standard: true });
  });

  test('through an overlap both secrets verify, and after it only the new one', async () => {
    const account = await service.newAccount();
    const { receiver } = await account.addEndpoint();
    const rotate = (body?: object) => service.api.post(`${account.path}/secret/rotate`, body);
    const nextRequest = async () => {
      const count = receiver.requests.length;
      await account.publish();
      return (await receiver.waitFor(count + 1))[count];
    };
    await nextRequest();

    const rotated = await bodyOf(200, rotate());
    expect(Date.parse(rotated.previous_expires_at) - Date.now()).toBeGreaterThan(23 * 3_600_000);
    expect(await bodyOf(200, service.api.get(`${account.path}/secret`))).toEqual(rotated);
    const during = await nextRequest();
    expect(signedWith(during, rotated.previous_secret)).toEqual({ own: true, standard: true });
    expect(signedWith(during, rotated.secret)).toEqual({ own: false, standard: true });

    await bodyOf(409, rotate({ overlap_seconds: 60 }));
    const ended = await bodyOf(200, rotate({ overlap_seconds: 0, secret: rotated.secret }));
    expect(ended).toEqual({ secret: rotated.secret, previous_secret: null, previous_expires_at: null });
    const after = await nextRequest();
    expect(signedWith(after, rotated.previous_secret)).toEqual({ own: false, standard: false });
    expect(signedWith(after, rotated.secret)).toEqual({ own: true, standard: true });
    expect(await refusal(rotate({ secret: rotated.secret }))).toEqual({ secret: expect.stringContaining('differ') });
  });

  test('ending an overlap keeps the new secret, which alone signs from then on', async () => {
    const account = await service.newAccount();
    const { receiver } = await account.addEndpoint();
    const path = `${account.path}/secret`;
    const { secret, previous_secret } = await bodyOf(200, service.api.post(`${path}/rotate`));
    await account.publish();
    await receiver.waitFor();

    await bodyOf(204, service.api.delete(`${path}/previous`));
    await bodyOf(204, service.api.delete(`${path}/previous`));
    await account.publish();
    const [, after] = await receiver.waitFor(2);
    expect(signedWith(after, secret)).toEqual({ own: true, standard: true });
    expect(signedWith(after, previous_secret)).toEqual({ own: false, standard: false });
    expect((await service.api.get(path)).body).toEqual({ secret, previous_secret: null, previous_expires_at: null });
    expect(await account.events('type=SecretOverlapEnded')).toHaveLength(1);
  });

  test('an overlap ends by itself, and a customer who accepts both secrets misses nothing on the way', async () => {
    const account = await service.newAccount();
    const { receiver } = await account.addEndpoint();
    const path = `${account.path}/secret`;
    const { secret, previous_secret } = await bodyOf(200, service.api.post(`${path}/rotate`, { overlap_seconds: 1 }));

    await waitFor(async () => {
      await account.publish();
      return receiver.requests.some((request) => signedWith(request, secret).own);
    });
    for (const request of receiver.requests) {
      expect(signedWith(request, secret).standard).toBe(true);
      expect(signedWith(request, secret).own || signedWith(request, previous_secret).own).toBe(true);
    }
    expect(await bodyOf(200, service.api.get(path))).toMatchObject({ previous_secret: null });
    await bodyOf(200, service.api.post(`${path}/rotate`));
  });
});

describe('endpoints', () => {
  test('a URL pasted with spaces or in capitals is tidied', async () => {
    const account = await service.newAccount();
    const { port } = await receiverThatAnswers(200);
    const url = `  HTTPS://LOCALHOST:${port}/Hook \n`;
    expect(await bodyOf(201, service.api.post(`${account.path}/endpoints`, { url }))).toMatchObject({
      url: `https://localhost:${port}/Hook`,
      event_types: null,
      enabled: true,
      headers: [],
    });
  });

  test.each(['ftp://localhost/hook', 'localhost/hook', 'https://', `https://localhost/${'x'.repeat(2048)}`, ''])(
    'a URL that can never work is refused when it is saved (%#)',
    async (url) => {
      const account = await service.newAccount();
      expect(await refusal(service.api.post(`${account.path}/endpoints`, { url }))).toHaveProperty('url');
    },
  );

  test.each([
    ['X-Team', 'Поддержка'],
    ['X-Team', 'one\r\nX-Other: two'],
    ['X-Team', 7],
    ['Content-Length', '1'],
    ['X-PdfRelay-Signature', 'mine'],
    ['Webhook-Id', 'mine'],
    ['X Team', 'one'],
  ])('the custom header %j: %j is refused when it is saved', async (name, value) => {
    const account = await service.newAccount();
    const { path, receiver } = await account.addEndpoint();
    const headers = { [name]: value };
    const created = await refusal(service.api.post(`${account.path}/endpoints`, { url: receiver.url, headers }));
    expect(Object.keys(created)).toEqual([`headers.${name}`]);
    expect(await refusal(service.api.patch(path, { headers }))).toEqual(created);
  });

  test('headers and a password are sent but never shown, and survive saving what was shown', async () => {
    const account = await service.newAccount();
    const { path, receiver } = await account.addEndpoint(200, { headers: { 'X-Token': 'open sesame' } });
    const shown = await bodyOf(200, service.api.patch(path, { url: receiver.url.replace('//', '//shop:hunter2@') }));
    expect(shown).toMatchObject({ url: receiver.url.replace('//', '//shop:***@'), headers: ['X-Token'] });

    await bodyOf(200, service.api.patch(path, { url: `${shown.url}/v2`, description: 'Moved' }));
    const [id] = (await account.publish()).delivery_ids;
    const [request] = await receiver.waitFor();
    expect(request.path).toBe('/hook/v2');
    expect(request.headers).toMatchObject({ 'x-token': 'open sesame', authorization: `Basic ${btoa('shop:hunter2')}` });
    const delivery = await account.delivery(id, { status: 'succeeded' });
    expect([delivery.url, delivery.attempts[0].url]).toEqual([`${shown.url}/v2`, `${shown.url}/v2`]);

    await bodyOf(200, service.api.patch(path, { headers: null }));
    await account.publish();
    expect((await receiver.waitFor(2))[1].headers).not.toHaveProperty('x-token');
  });

  test('each endpoint gets the types that it wants', async () => {
    const account = await service.newAccount();
    const all = await account.addEndpoint();
    const failures = await account.addEndpoint(200, { event_types: ['job.failed', 'job.failed'] });
    await account.addEndpoint(200, { enabled: false });
    const routedTo = async (event: string) => {
      const { delivery_ids } = await account.publish({ event });
      return Promise.all(delivery_ids.map(async (id: string) => (await account.delivery(id)).endpoint_id));
    };

    expect(await bodyOf(200, service.api.get(failures.path))).toMatchObject({ event_types: ['job.failed'] });
    expect(await routedTo('job.completed')).toEqual([all.id]);
    expect(await routedTo('job.failed')).toEqual([all.id, failures.id]);
    await bodyOf(200, service.api.patch(failures.path, { event_types: null }));
    expect(await routedTo('job.completed')).toEqual([all.id, failures.id]);
  });

  test('of 55 endpoints added at once 50 are saved, and deleting one makes room', async () => {
    const account = await service.newAccount();
    const { url } = await receiverThatAnswers(200);
    const add = () => service.api.post(`${account.path}/endpoints`, { url });
    const replies = await Promise.all(Array.from({ length: 55 }, add));
    expect(replies.map(({ status }) => status).sort()).toEqual([...Array(50).fill(201), ...Array(5).fill(409)]);

    const [{ id }] = await service.api.list(`${account.path}/endpoints`);
    await bodyOf(204, service.api.delete(`${account.path}/endpoints/${id}`));
    await bodyOf(404, service.api.get(`${account.path}/endpoints/${id}`));
    await bodyOf(404, service.api.delete(`${account.path}/endpoints/${id}`));
    await bodyOf(201, add());
  });

  test.each(['disabled', 'deleted'])('once an endpoint is %s, what was due to it is cancelled', async (how) => {
    const account = await service.newAccount();
    const { path, receiver } = await account.addEndpoint(500);
    const [id] = (await account.publish()).delivery_ids;
    await account.delivery(id, { status: 'retrying' });

    await (how === 'deleted' ? service.api.delete(path) : service.api.patch(path, { enabled: false }));
    await account.delivery(id, { status: 'cancelled', next_attempt_at: null, url: receiver.url });
    expect((await bodyOf(409, service.api.post(`${account.path}/deliveries/${id}/retry`))).detail).toContain(how);
    expect(await account.publish()).toMatchObject({ status: 'skipped', reason: 'no_endpoint' });
  });

  test('every change is an event that names the key that made it', async () => {
    const account = await service.newAccount();
    const { id: actor, key } = await service.newKey('account', account);
    const { url, origin } = await receiverThatAnswers(200);
    const { id } = await bodyOf(201, service.api.post(`${account.path}/endpoints`, { url }, { key }));
    const path = `${account.path}/endpoints/${id}`;
    for (const changes of [{ rate_limit: 5, enabled: false }, { rate_limit: 5, url }, { enabled: true }]) {
      await bodyOf(200, service.api.patch(path, changes, { key }));
    }
    await bodyOf(204, service.api.delete(path, { key }));

    expect(await account.events(`stream=${id}`)).toMatchObject([
      { version: 1, actor, type: 'EndpointCreated', data: { origin } },
      { version: 2, actor, type: 'EndpointUpdated', data: { rate_limit: 5 } },
      { version: 3, actor, type: 'EndpointDisabled' },
      { version: 4, actor, type: 'EndpointEnabled' },
      { version: 5, actor, type: 'EndpointDeleted' },
    ]);
  });

  test('a test send is a signed, marked delivery with no automatic retry', async () => {
    const account = await service.newAccount();
    const { path, receiver } = await account.addEndpoint([500, 200]);
    const { secret } = await bodyOf(200, service.api.get(`${account.path}/secret`));
    const { delivery_id } = await bodyOf(202, service.api.post(`${path}/test`));
    await account.delivery(delivery_id, { status: 'failed', test: true, attempt_count: 1, next_attempt_at: null });
    await bodyOf(202, service.api.post(`${path}/test`, { event: 'batch.completed' }));

    const [first, second] = await receiver.waitFor(2);
    expect(first.json.data).toMatchObject({ test: true, job_id: expect.stringMatching(/^job_test_/) });
    expect(signedWith(first, secret)).toEqual({ own: true, standard: true });
    expect(second.json).toMatchObject({ event: 'batch.completed', data: { test: true } });
    expect(service.api.misfit('WebhookPayload', second.json)).toBeNull();
  });
});
