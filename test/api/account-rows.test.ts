import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { bodyOf, useService } from './service.js';

const service = useService();

/** `fetch` would remove a `.` or `..` from the path. */
async function putAccount(id: string): Promise<{ status: number; body: unknown }> {
  const headers = { authorization: `Bearer ${service.server.adminKey}` };
  const call = request(service.server.url, { method: 'PUT', path: `/v1/accounts/${id}`, headers }).end();
  const [response] = await once(call, 'response');
  return { status: response.statusCode, body: await json(response) };
}

test('no new account may be named . or .., but one that exists is still served', async () => {
  for (const id of ['.', '..', '%2E%2E']) {
    expect(await putAccount(id)).toMatchObject({ status: 400, body: { errors: [{ field: 'account_id' }] } });
  }
  expect(await service.server.query(`SELECT FROM accounts WHERE id IN ('.', '..')`)).toEqual([]);
  expect(await putAccount('...')).toMatchObject({ status: 201 });

  await service.server.query(`UPDATE accounts SET id = '..' WHERE id = '...'`);
  expect(await putAccount('..')).toMatchObject({ status: 200, body: { id: '..' } });
});

test("an account's routing version changes with each change to its endpoints, and with nothing else", async () => {
  const { api, server } = service;
  const [account, other] = [await service.newAccount(), await service.newAccount()];
  const version = async () =>
    (await server.query('SELECT routing_version FROM accounts WHERE id = $1', [account.id]))[0].routing_version;
  const seen = new Set([await version()]);
  const changed = async () => seen.size < seen.add(await version()).size;

  const { path } = await account.addEndpoint();
  expect(await changed()).toBe(true);
  for (const change of [{ event_types: ['job.failed'] }, { enabled: false }, { enabled: true }]) {
    await bodyOf(200, api.patch(path, change));
    expect(await changed()).toBe(true);
  }

  await bodyOf(200, api.patch(path, { enabled: true }));
  await bodyOf(200, api.put(account.path, { name: 'Renamed' }));
  await other.addEndpoint();
  expect(await changed()).toBe(false);

  await bodyOf(204, api.delete(path));
  expect(await changed()).toBe(true);
});
