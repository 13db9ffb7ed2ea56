import { Webhook } from 'standardwebhooks';
import { describe, expect, test } from 'vitest';
import { uniqueName } from '../harness/index.js';
import { bodyOf, receiverThatAnswers, refusal, useService, type TestAccount } from './service.js';

const service = useService({ LOG_LEVEL: 'trace' });
const SAVED = { headers: { Authorization: 'Bearer saved' } };

async function linkTo(account: TestAccount): Promise<{ key: string }> {
  return { key: (await bodyOf(201, service.api.post(`${account.path}/dashboard-links`, {}))).token };
}

describe('moving an endpoint that has headers', () => {
  test.each(['link', 'account', 'admin'])(
    'to another origin is refused from %s, but not to another path',
    async (role) => {
      const account = await service.newAccount();
      const { path, receiver } = await account.addEndpoint(200, SAVED);
      const other = await receiverThatAnswers(200);
      const link = await (role === 'link'
        ? linkTo(account)
        : service.newKey(role, role === 'admin' ? undefined : account));

      expect(await refusal(service.api.patch(path, { url: other.url }, link))).toEqual({
        headers: expect.stringContaining('must be given again'),
      });
      expect(await bodyOf(200, service.api.get(path))).toMatchObject({ url: receiver.url });
      await bodyOf(200, service.api.patch(path, { url: `${receiver.url}/v2` }, link));
      await account.publish();
      expect(await receiver.waitFor()).toMatchObject([
        { path: '/hook/v2', headers: { authorization: 'Bearer saved' } },
      ]);
    },
  );

  test.each([
    ['a link that gives them again', { Authorization: 'Bearer new' }, 'Bearer new'],
    ['a link that clears them with null', null, undefined],
    ['a link that clears them with {}', {}, undefined],
  ])('works from %s', async (_, headers, sent) => {
    const account = await service.newAccount();
    const { path } = await account.addEndpoint(200, SAVED);
    const { key } = await linkTo(account);
    const other = await receiverThatAnswers(200);

    await bodyOf(200, service.api.patch(path, { url: other.url, headers }, { key }));
    await account.publish();
    expect((await other.waitFor())[0].headers.authorization).toBe(sent);
  });
});

test('a link moves an endpoint without headers, but not its masked password', async () => {
  const account = await service.newAccount();
  const { path, receiver } = await account.addEndpoint();
  const [link, other] = [await linkTo(account), await receiverThatAnswers(200)];
  await bodyOf(200, service.api.patch(path, { url: receiver.url.replace('//', '//shop:hunter2@') }));

  const masked = { url: other.url.replace('//', '//shop:***@') };
  expect(await refusal(service.api.patch(path, masked, link))).toEqual({ url: expect.stringContaining('mask') });
  await bodyOf(200, service.api.patch(path, { url: other.url }, link));
});

test("only the account and admins see more than the origin of an endpoint's URL", async () => {
  const account = await service.newAccount();
  const { path, receiver } = await account.addEndpoint();
  const urlWith = (user: string, token: string) => `${receiver.url.replace('//', `//${user}@`)}?token=${token}`;
  await bodyOf(200, service.api.patch(path, { url: urlWith('API_KEY:', 'abc') }));

  const [whole, masked] = [urlWith('API_KEY', 'abc'), receiver.origin];
  for (const [role, url] of Object.entries({ admin: whole, account: whole, auditor: masked, support: masked })) {
    const { key } = await service.newKey(role, role === 'account' ? account : undefined);
    expect(await bodyOf(200, service.api.get(path, { key })), role).toMatchObject({ url });
    expect((await bodyOf(200, service.api.get(`${account.path}/endpoints`, { key }))).data).toMatchObject([{ url }]);
  }
});

// Nothing is published to these accounts, so nothing is sent to the sample URLs.
describe('a password with an unescaped #, / or ?', () => {
  test.each(['2024#Frost', '2024/Frost', '2024?Frost', 'Jack#Frost'])('%s is refused with the cause', async (text) => {
    const account = await service.newAccount();
    const { path } = await account.addEndpoint();
    const url = `https://ops:${text}@hooks.example/in`;

    const errors = await refusal(service.api.post(`${account.path}/endpoints`, { url }));
    expect(errors).toEqual({ url: expect.stringContaining('%23') });
    expect(errors.url).not.toContain('Frost');
    expect(await refusal(service.api.patch(path, { url }))).toEqual(errors);
    await bodyOf(200, service.api.patch(path, { url: url.replace(text, encodeURIComponent(text)) }));
  });
});

test('an imported secret without padding is saved with a form that works, which reaches no log or event', async () => {
  const { api, server } = service;
  const [first, second] = ['whsec_QUJDREVGR0hJSktMTU5PUA', 'whsec_YWJjZGVmZ2hpamtsbW5vcA'];
  const warningFor = (secret: string) => [{ field: 'secret', message: expect.stringContaining(` ${secret}== `) }];
  const created = await bodyOf(201, api.put(`/v1/accounts/${uniqueName('acct')}`, { secret: first }));
  expect(created.warnings).toEqual(warningFor(first));

  const account = await service.newAccount();
  const rotate = (secret?: string) =>
    bodyOf(200, api.post(`${account.path}/secret/rotate`, { secret, overlap_seconds: 0 }));
  expect(await rotate()).not.toHaveProperty('warnings');
  expect(await rotate(`${second}==`)).not.toHaveProperty('warnings');
  expect(await rotate(second)).toMatchObject({ secret: second, warnings: warningFor(second) });

  const { receiver } = await account.addEndpoint();
  await account.publish();
  const [{ body, headers }] = await receiver.waitFor();
  new Webhook(`${second}==`).verify(body, headers);
  const written = JSON.stringify([server.logs, await server.query('SELECT data FROM events')]);
  expect(written).toContain('secret_imported');
  for (const secret of [first, second]) expect(written).not.toContain(secret.replace('whsec_', ''));
});
