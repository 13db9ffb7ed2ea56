import { expect, test } from 'vitest';
import { runCli, uniqueName } from '../harness/index.js';
import { bodyOf, refusal, useService } from './service.js';

const service = useService();

test('a provisioner creates and renames an account, and sets nothing else of it', async () => {
  const { key } = await service.newKey('provisioner');
  const path = `/v1/accounts/${uniqueName('acct')}`;
  for (const fields of [
    { secret: 'sixteen-characters' },
    { public_key_signatures: true },
    { payload_retention: '1d' },
  ]) {
    expect((await bodyOf(403, service.api.put(path, fields, { key }))).detail).toContain(Object.keys(fields)[0]);
  }
  await bodyOf(201, service.api.put(path, { name: 'Old' }, { key }));
  expect(await bodyOf(200, service.api.put(path, { name: 'New' }, { key }))).toMatchObject({ name: 'New' });
});

test('the command line makes a link with a provisioner key, and the link ends with that key', async () => {
  const [account, { id, key }] = [await service.newAccount(), await service.newKey('provisioner')];
  const looks = ['--embedded', '--mode', 'dark', '--accent', '#0a7', '--return-url', 'http://localhost/a?b&c'];
  const { stdout } = await runCli(['keys', 'link', account.id, '--access', 'read', '--expires', '10m', ...looks], {
    env: { PDFRELAY_URL: service.server.url, PDFRELAY_API_KEY: key },
  });
  const { token, ...look } = Object.fromEntries(new URLSearchParams(new URL(stdout).hash.slice(1)));
  expect(look).toEqual({ embedded: 'true', mode: 'dark', accent: '#0a7', return_url: 'http://localhost/a?b&c' });
  const me = await bodyOf(200, service.api.get('/v1/me', { key: token }));
  expect(me).toMatchObject({ access: 'read', account_id: account.id });
  expect((Date.parse(me.expires_at) - Date.now()) / 60_000).toBeCloseTo(10, 0);
  expect(await account.events('type=DashboardLinkCreated')).toMatchObject([{ actor: id, data: { access: 'read' } }]);

  await bodyOf(204, service.api.delete(`/v1/api-keys/${id}`));
  await bodyOf(401, service.api.get('/v1/me', { key: token }));
});

test.each([
  [{ access: 'write' }, 'access'],
  [{ theme: { accent: 'red; color: blue' } }, 'theme.accent'],
  [{ theme: { mode: 'night' } }, 'theme.mode'],
  [{ return_url: 'javascript:void(0)' }, 'return_url'],
  [{ return_url: 'http://localhost:port/' }, 'return_url'],
])('a link with %j is refused', async (fields, field) => {
  const { path } = await service.newAccount();
  expect(Object.keys(await refusal(service.api.post(`${path}/dashboard-links`, fields)))).toEqual([field]);
});
