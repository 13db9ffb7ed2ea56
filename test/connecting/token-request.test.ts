import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { AddressPolicy, type OAuthClient, Target } from '#sender';
import type { Reply } from '../harness/receiver.js';
import { bareSender, receiverForTest } from '../sending/bare-sender.js';

const tokenReply = (fields: object = {}): Reply => ({
  status: 200,
  body: JSON.stringify({ access_token: 'tok_1', ...fields }),
});

function targetOf(url: string, tokenUrl: string, client: Partial<OAuthClient> = {}): Target {
  const oauth: OAuthClient = {
    tokenUrl,
    clientId: 'id',
    clientSecret: 'hunter2',
    scope: null,
    audience: null,
    method: 'basic',
    ...client,
  };
  return new Target(url, {}, { tokenKey: 'ep_1', tls: null, oauth });
}

describe('a token request', () => {
  it('passes the address guard, by what its name resolves to when it is sent', async () => {
    const [provider, receiver] = [await receiverForTest(tokenReply(), { host: '::1' }), await receiverForTest()];
    const policy = new AddressPolicy({ allowedNetworks: ['127.0.0.0/8'], allowHttp: true });
    const target = targetOf(receiver.url, `http://provider.test:${provider.port}/token`);

    expect(await bareSender({ policy, lookup: async () => ['::1'] }).send(receiver.url, {}, { target })).toMatchObject({
      error: 'auth',
      errorMessage: expect.stringContaining('private or reserved address'),
    });
    expect([provider.requests, receiver.requests]).toEqual([[], []]);
    expect(await bareSender({ lookup: async () => ['::1'] }).send(receiver.url, {}, { target })).toMatchObject({
      error: null,
    });
  });

  it("ends at the attempt's deadline", async () => {
    const [provider, receiver] = [await receiverForTest('hang'), await receiverForTest()];
    const target = targetOf(receiver.url, provider.url);
    expect(await bareSender({ timeoutMs: 300 }).send(receiver.url, {}, { target })).toMatchObject({
      error: 'auth',
      errorMessage: expect.stringContaining('did not answer in time'),
      tokenTimedOut: true,
    });
  });

  it('leaves the webhook only what remains of the deadline', async () => {
    // Each of the two would be in time alone.
    const provider = await receiverForTest(() => sleep(1000, tokenReply()));
    const receiver = await receiverForTest(() => sleep(1500, 200));
    const target = targetOf(receiver.url, provider.url);
    expect(await bareSender({ timeoutMs: 2000 }).send(receiver.url, {}, { target })).toMatchObject({
      error: 'timeout',
    });
  });

  it.each<[string, Reply, string]>([
    ['a redirect', { status: 302, headers: { location: '/elsewhere' } }, 'Redirects are not followed'],
    ['a login page', { status: 200, body: '<html>' }, 'not with JSON'],
    ['a token that would break its header', tokenReply({ access_token: 'a\r\nX-Other: b' }), 'usable access_token'],
    ['an error under a 200', { status: 200, body: '{"error":"invalid_client"}' }, '200: invalid_client'],
    ['an error in free text', { status: 400, body: '{"error":"Ann is no client"}' }, 'answered 400. Check'],
  ])('fails on %s', async (_, reply, words) => {
    const [provider, receiver] = [await receiverForTest(reply), await receiverForTest()];
    expect(await bareSender().send(receiver.url, {}, { target: targetOf(receiver.url, provider.url) })).toMatchObject({
      error: 'auth',
      errorMessage: expect.stringContaining(words),
    });
    expect([provider.requests.length, receiver.requests.length]).toEqual([1, 0]);
  });

  it.each<[string, Reply]>([
    ['no expires_in', tokenReply()],
    ['expires_in as text', tokenReply({ expires_in: '3599' })],
    ['a token of 8 KB', tokenReply({ access_token: 'a'.repeat(8000) })],
    ['a byte order mark', { status: 200, body: '\ufeff{"access_token":"tok_1"}' }],
  ])('takes an answer with %s, and keeps its token', async (_, reply) => {
    const [provider, receiver] = [await receiverForTest(reply), await receiverForTest()];
    const [{ send }, target] = [bareSender(), targetOf(receiver.url, provider.url)];
    for (let i = 0; i < 2; i++) expect(await send(receiver.url, {}, { target })).toMatchObject({ error: null });
    expect(provider.requests).toHaveLength(1);
  });

  it('suggests basic_raw to a provider that does not unescape the secret, and gets a token with it', async () => {
    const clientSecret = 'k3/Vq+9w==é';
    const expected = `Basic ${Buffer.from(`id:${clientSecret}`).toString('base64')}`;
    const provider = await receiverForTest(({ headers }) =>
      headers.authorization === expected ? tokenReply() : { status: 401, body: '{"error":"invalid_client"}' },
    );
    const receiver = await receiverForTest();
    const sendWith = (client: Partial<OAuthClient>) =>
      bareSender().send(receiver.url, {}, { target: targetOf(receiver.url, provider.url, client) });

    expect((await sendWith({ clientSecret })).errorMessage).toContain('use basic_raw');
    expect((await sendWith({ clientSecret: 'plain' })).errorMessage).not.toContain('basic_raw');
    expect(await sendWith({ clientSecret, method: 'basic_raw' })).toMatchObject({ error: null });
  });

  it('that fails for a test leaves other deliveries the token that they have', async () => {
    const [provider, receiver] = [await receiverForTest([tokenReply(), 500]), await receiverForTest()];
    const [{ send }, target] = [bareSender(), targetOf(receiver.url, provider.url)];
    const errors = [];
    for (const newToken of [false, true, false])
      errors.push((await send(receiver.url, {}, { target, newToken })).error);
    expect(errors).toEqual([null, 'auth', null]);
  });

  it('has its token masked in an answer that is cut off in the middle of it', async () => {
    const provider = await receiverForTest(tokenReply({ access_token: 'tok_'.repeat(2000) }));
    const receiver = await receiverForTest(({ headers }) => ({ status: 500, body: `Got ${headers.authorization}` }));
    const { responseBody } = await bareSender().send(
      receiver.url,
      {},
      { target: targetOf(receiver.url, provider.url) },
    );
    expect(String(responseBody)).toMatch(/^Got Bearer \W+$/);
  });

  it('is made anew for the retry after a 401 that another process saw', async () => {
    const [provider, receiver] = [await receiverForTest(tokenReply()), await receiverForTest()];
    const [{ send }, target] = [bareSender(), targetOf(receiver.url, provider.url)];
    await send(receiver.url, {}, { target, at: new Date(1000) });
    await send(receiver.url, {}, { target, at: new Date(3000), tokenRefusedAt: new Date(2000) });
    await send(receiver.url, {}, { target, at: new Date(4000), tokenRefusedAt: new Date(2000), deliveryId: 'dlv_2' });
    expect(provider.requests).toHaveLength(2);
  });
});
