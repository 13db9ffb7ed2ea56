import { expect, test } from 'vitest';
import { Client } from '#client';
import { ADMIN_KEY, uniqueName, waitFor } from '../harness/index.js';
import { bodyOf, useService } from './service.js';

const service = useService();

const ifMatch = (etag: string) => ({ headers: { 'If-Match': etag } });
const etagAt = async (path: string) => String((await service.api.get(path)).headers.get('etag'));

test("an endpoint's ETag is the same in its header and in the list, and changes only with the endpoint", async () => {
  const account = await service.newAccount();
  const { path } = await account.addEndpoint();
  const etag = await etagAt(path);
  expect(etag).toMatch(/^"\w+"$/);
  expect(await service.api.list(`${account.path}/endpoints`)).toMatchObject([{ etag }]);

  const other = await account.addEndpoint();
  expect(await etagAt(other.path)).not.toBe(etag);
  expect((await service.api.patch(path, { description: null }, ifMatch(etag))).body.etag).toBe(etag);
  const changed = await service.api.patch(path, { description: 'new' }, ifMatch(etag));
  expect(changed.body.etag).not.toBe(etag);
  expect([changed.headers.get('etag'), await etagAt(path)]).toEqual([changed.body.etag, changed.body.etag]);
});

test('a stale If-Match neither changes nor deletes an endpoint', async () => {
  const { path } = await (await service.newAccount()).addEndpoint();
  const stale = await etagAt(path);
  const current = await bodyOf(200, service.api.patch(path, { rate_limit: 5 }));

  await bodyOf(412, service.api.patch(path, { rate_limit: null }, ifMatch(stale)));
  await bodyOf(412, service.api.delete(path, ifMatch(stale)));
  expect(await bodyOf(200, service.api.get(path))).toEqual(current);
  await bodyOf(204, service.api.delete(path, ifMatch(current.etag)));
  await bodyOf(404, service.api.delete(path, ifMatch(current.etag)));
});

test('of changes made at once from one state, one is saved', async () => {
  const account = await service.newAccount();
  const { path } = await account.addEndpoint();
  const options = ifMatch(await etagAt(path));
  const keys = [undefined, (await service.newKey('account', account)).key, (await service.newKey('admin')).key];
  const answers = await Promise.all(
    keys.map((key, i) => service.api.patch(path, { rate_limit: i + 1 }, { ...options, key })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 412, 412]);
});

test('If-Match takes a list, a star and a tag that lost its quotes, but no weak tag', async () => {
  const { path } = await (await service.newAccount()).addEndpoint();
  const etag = await etagAt(path);
  for (const header of [`"other", ${etag}`, '*', etag.slice(1, -1)]) {
    await bodyOf(200, service.api.patch(path, {}, ifMatch(header)));
  }
  expect((await bodyOf(412, service.api.patch(path, {}, ifMatch(`W/${etag}`)))).detail).toContain('weak');
});

test('a stale If-Match neither rotates the secret nor ends an overlap, and a new name makes none stale', async () => {
  const account = await service.newAccount();
  const path = `${account.path}/secret`;
  const stale = await etagAt(path);
  await bodyOf(200, service.api.put(account.path, { name: 'Renamed' }));
  const rotated = await service.api.post(`${path}/rotate`, {}, ifMatch(stale));
  const during = await etagAt(path);
  expect([rotated.status, rotated.headers.get('etag')]).toEqual([200, during]);

  await bodyOf(412, service.api.post(`${path}/rotate`, { overlap_seconds: 0 }, ifMatch(stale)));
  await bodyOf(412, service.api.delete(`${path}/previous`, ifMatch(stale)));
  expect(await bodyOf(200, service.api.get(path))).toEqual(rotated.body);

  const ended = await service.api.delete(`${path}/previous`, ifMatch(during));
  expect([ended.status, ended.headers.get('etag')]).toEqual([204, await etagAt(path)]);
  await bodyOf(412, service.api.post(`${path}/rotate`, {}, ifMatch(during)));
});

test("the secret's ETag changes when an overlap runs out", async () => {
  const path = `${(await service.newAccount()).path}/secret`;
  const during = (await service.api.post(`${path}/rotate`, { overlap_seconds: 1 })).headers.get('etag');
  await waitFor(async () => (await service.api.get(path)).body.previous_secret === null);
  expect(await etagAt(path)).not.toBe(during);
});

test('If-None-Match: * creates an account, and leaves one that exists as it is', async () => {
  const path = `/v1/accounts/${uniqueName('acct')}`;
  const options = { headers: { 'If-None-Match': '*' } };
  await bodyOf(201, service.api.put(path, { name: 'First' }, options));
  expect((await bodyOf(412, service.api.put(path, { name: 'Second' }, options))).detail).toContain('exists');
  expect(await bodyOf(200, service.api.get(path))).toMatchObject({ name: 'First' });
});

test('the typed client passes on ETags, and its own key for an action', async () => {
  const client = new Client({ url: service.server.url, key: ADMIN_KEY });
  const { id: account } = await client.createAccount(uniqueName('acct'));
  const { id, etag } = await client.createEndpoint(account, { url: 'http://127.0.0.1:9/never-sent-to' });
  const secret = await client.getSecret(account);
  const rotate = () => client.withIdempotencyKey(account).rotateSecret(account, {}, { ifMatch: secret.etag });
  const rotated = await rotate();
  expect(await rotate()).toEqual(rotated);
  await client.updateEndpoint(account, id, { rate_limit: 1 }, { ifMatch: etag });

  for (const stale of [
    () => client.createAccount(account),
    () => client.updateEndpoint(account, id, { rate_limit: 2 }, { ifMatch: etag }),
    () => client.deleteEndpoint(account, id, { ifMatch: etag }),
    () => client.rotateSecret(account, { overlap_seconds: 0 }, { ifMatch: secret.etag }),
    () => client.endOverlap(account, { ifMatch: secret.etag }),
  ]) {
    await expect(stale()).rejects.toMatchObject({ status: 412 });
  }
  await client.endOverlap(account, { ifMatch: rotated.etag });
  expect(await client.getSecret(account)).toMatchObject({ secret: rotated.secret, previous_secret: null });
});
