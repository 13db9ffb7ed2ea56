import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, it } from 'vitest';
import { scrape, type Server, startServer, waitFor } from '../harness/index.js';
import { refusingUrl, type Script } from '../harness/receiver.js';
import { bodyOf, lastingReceiver } from '../sending/customer.js';
import { CLIENT_SECRET, SCOPE, startProvider, type TestClient, type TestProvider } from './provider.js';
import { change, customerWith, firstAttempt } from './scene.js';

let server: Server;
let provider: TestProvider;
beforeAll(async () => {
  const env = { RETRY_SCHEDULE: '1h', LOG_LEVEL: 'trace', ALLOWED_NETWORKS: '127.0.0.0/8' };
  [server, provider] = await Promise.all([startServer({ env }), startProvider()]);
});

async function scene(client: TestClient, auth: object = {}, script: Script = client.check) {
  const receiver = await lastingReceiver(script);
  return { receiver, ...(await customerWith(server, receiver.url, { auth: { ...client.auth, ...auth } })) };
}

const TOKEN = { status: 200, body: '{"access_token":"tok_1"}' };
const statusesOf = (delivery: any) => delivery.attempts.map((attempt: any) => attempt.status_code);

describe('an access token', () => {
  it.each(['basic', 'post'] as const)('is fetched by the method %s, and kept for later requests', async (method) => {
    const client = provider.newClient(method);
    const { customer, receiver } = await scene(client, { scope: SCOPE, audience: 'urn:receiver' });

    for (let i = 0; i < 3; i++) expect(await firstAttempt(customer)).toMatchObject({ status_code: 200 });

    expect(client.tokens).toHaveLength(1);
    expect(receiver.requests[2].headers.authorization).toBe(`Bearer ${client.tokens[0]}`);
    const { authorization, form } = provider.requests.at(-1)!;
    expect(form).toMatchObject({ grant_type: 'client_credentials', scope: SCOPE, audience: 'urn:receiver' });
    expect([authorization.startsWith('Basic '), 'client_secret' in form]).toEqual([
      method === 'basic',
      method === 'post',
    ]);
  });

  it('is asked for once, however many deliveries wait for it', async () => {
    const client = provider.newClient();
    const { customer } = await scene(client);
    const before = provider.requests.length;
    let open = () => {};
    provider.gate = new Promise((resolve) => (open = resolve));

    const ids = await customer.publishMany(20);
    await waitFor(async () => (await scrape(server))['queue_depth{state="in_flight"}'] === 4);
    open();

    for (const id of ids) expect(statusesOf(await customer.until(id, 'succeeded'))).toEqual([200]);
    expect(provider.requests.length - before).toBe(1);
  });

  it('goes with a test too', async () => {
    const client = provider.newClient();
    const { endpoint, receiver } = await scene(client);
    bodyOf(await server.post(`${endpoint}/test`, {}));
    const [request] = await receiver.waitFor(1);
    expect(await client.check(request)).toBe(200);
  });

  it('is replaced when it expires, without a 401', async () => {
    const client = provider.newClient('basic', 2);
    const { customer, receiver } = await scene(client, {}, 200);
    await firstAttempt(customer);
    const issuedBefore = client.tokens.length;
    await sleep(1000);
    await firstAttempt(customer);

    const issuedSince = client.tokens.slice(issuedBefore).map((token) => `Bearer ${token}`);
    expect(issuedSince).toContain(receiver.requests.at(-1)!.headers.authorization);
  });

  it('is not shared by two endpoints with one client, and does not outlive a change of the client', async () => {
    const [client, other] = [provider.newClient(), provider.newClient()];
    const [one, two] = [await scene(client), await scene(client)];
    await firstAttempt(one.customer);
    await firstAttempt(two.customer);
    expect(client.tokens).toHaveLength(2);

    one.receiver.respond(other.check);
    await change(server, one.endpoint, { auth: other.auth });
    expect(await firstAttempt(one.customer)).toMatchObject({ status_code: 200 });

    await change(server, one.endpoint, { auth: null });
    await firstAttempt(one.customer);
    expect(one.receiver.requests.at(-1)!.headers.authorization).toBeUndefined();
  });
});

describe('a new token', () => {
  it('goes with the attempt after a 403', async () => {
    const client = provider.newClient();
    const { customer } = await scene(client, {}, async (request) =>
      (await client.check(request)) === 200 ? 200 : 403,
    );
    await firstAttempt(customer);
    await client.revokeAll();

    const id = await customer.publish();
    await customer.until(id, 'retrying', 1);
    await customer.act(id, 'retry');
    expect(statusesOf(await customer.until(id, 'succeeded'))).toEqual([403, 200]);
  });

  it('is fetched for a test, and after the same auth is saved again', async () => {
    const client = provider.newClient();
    const { customer, endpoint, receiver } = await scene(client);
    await firstAttempt(customer);

    bodyOf(await server.post(`${endpoint}/test`, {}));
    await receiver.waitFor(2);
    expect(client.tokens).toHaveLength(2);

    await change(server, endpoint, { description: 'no reason for a token' });
    await firstAttempt(customer);
    expect(client.tokens).toHaveLength(2);

    await change(server, endpoint, { auth: client.auth });
    await firstAttempt(customer);
    expect(client.tokens).toHaveLength(3);
  });

  it('is asked for with the resource, which the endpoint shows', async () => {
    const tokens = await lastingReceiver({ status: 200, body: '{"access_token":"tok_1"}' });
    const auth = { token_url: tokens.url, resource: 'urn:receiver:hooks', method: 'basic_raw' };
    const { customer, endpoint } = await scene(provider.newClient(), auth, 200);

    expect(await firstAttempt(customer)).toMatchObject({ status_code: 200 });
    expect(new URLSearchParams(String(tokens.requests[0].body)).get('resource')).toBe(auth.resource);
    expect(bodyOf(await server.get(endpoint)).auth).toMatchObject(auth);
  });
});

it('a slow token does not let the requests that waited for it break the rate limit', async () => {
  const receiver = await lastingReceiver();
  const tokens = await lastingReceiver((_request, index) => (index === 0 ? TOKEN : sleep(1500, TOKEN)));
  const auth = { ...provider.newClient().auth, token_url: tokens.url };
  const { customer, endpoint } = await customerWith(server, receiver.url, { auth });
  // Answers earn the endpoint the slots in which requests then wait.
  await customer.publishMany(60);
  await receiver.waitFor(60);
  await change(server, endpoint, { auth, rate_limit: 10 });

  const ids = await customer.publishMany(12);
  const askedAt = (await tokens.waitFor(2))[1].receivedAt;
  for (const id of ids) expect(statusesOf(await customer.until(id, 'succeeded'))).toEqual([200]);

  // Load can only make a request later, so this bound does not depend on the machine's speed.
  const early = receiver.requests.slice(60).filter(({ receivedAt }, i) => receivedAt < askedAt + 1500 + i * 100 - 60);
  expect(early).toHaveLength(0);
});

describe('a 401 from the receiver', () => {
  it('earns a retry at once, with a fresh token', async () => {
    const client = provider.newClient();
    const { customer } = await scene(client);
    await firstAttempt(customer);
    await client.revokeAll();

    expect(statusesOf(await customer.until(await customer.publish(), 'succeeded'))).toEqual([401, 200]);
    expect(client.tokens).toHaveLength(2);
  });

  it('earns only one, which uses up nothing of the schedule', async () => {
    const { customer, receiver } = await scene(provider.newClient(), {}, 401);
    const delivery = await customer.until(await customer.publish(), 'retrying', 2);

    expect(statusesOf(delivery)).toEqual([401, 401]);
    expect(Date.parse(delivery.next_attempt_at) - Date.now()).toBeGreaterThan(30 * 60_000);
    expect(new Set(receiver.requests.map(({ headers }) => headers.authorization)).size).toBe(2);
  });

  it('earns none at an endpoint without auth', async () => {
    const { customer } = await customerWith(server, (await lastingReceiver(401)).url);
    const delivery = await customer.until(await customer.publish(), 'retrying', 1);
    expect(Date.parse(delivery.next_attempt_at) - Date.now()).toBeGreaterThan(30 * 60_000);
    expect(statusesOf(delivery)).toEqual([401]);
  });
});

describe('a token request that fails', () => {
  it.each([
    [{ client_secret: 'not the secret' }, '401: invalid_client', 'client authentication failed'],
    [{ scope: 'admin' }, '400: invalid_scope', 'requested scope is not allowed'],
  ])("is an attempt with the provider's reason: %j", async (auth, reason, description) => {
    const { customer, receiver } = await scene(provider.newClient(), auth);
    expect(await firstAttempt(customer)).toMatchObject({
      error: 'auth',
      status_code: null,
      error_message: expect.stringContaining(reason),
      response_body: expect.stringContaining(description),
    });
    expect(receiver.requests).toEqual([]);
  });

  it('says so when the provider is down', async () => {
    const { customer } = await scene(provider.newClient(), { token_url: await refusingUrl() });
    expect(await firstAttempt(customer)).toMatchObject({
      error: 'auth',
      error_message: expect.stringMatching(/token request failed.*refused/),
    });
  });
});

it('keeps the secret and the token out of answers, history and the log, though a server quotes them', async () => {
  const client = provider.newClient('post');
  const quoting = await lastingReceiver(({ body }) => ({ status: 400, body: `${body} ${CLIENT_SECRET}` }));
  const refused = await scene(client, { token_url: quoting.url });
  const echoed = await scene(client, {}, ({ headers }) => ({ status: 500, body: `Got ${headers.authorization}` }));

  const attempts = [await firstAttempt(refused.customer), await firstAttempt(echoed.customer)];

  expect(attempts.map(({ response_body }) => response_body)).toEqual([
    expect.stringContaining('client_secret='),
    expect.stringContaining('Got Bearer '),
  ]);
  const everything = JSON.stringify([attempts, await server.list('/v1/audit/events')]) + server.process.output;
  for (const secret of ['s3cret', client.tokens[0]]) expect(everything).not.toContain(secret);
});
