import { describe, expect, test } from 'vitest';
import { startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { bodyOf, useService } from './service.js';

const service = useService();

const reasonFor = async (key: string, api = service.api) => (await api.get('/v1/me', { key })).body.reason;

describe('a key that does not work says why', () => {
  test('cut off, unknown, revoked with its links, or of a closed account', async () => {
    const account = await service.newAccount();
    const [revoked, closed] = [await service.newKey('account', account), await service.newKey('account', account)];
    const link = await bodyOf(201, service.api.post(`${account.path}/dashboard-links`, {}, revoked));

    await bodyOf(204, service.api.delete(`/v1/api-keys/${revoked.id}`));
    await bodyOf(204, service.api.delete(account.path));

    expect(await reasonFor(closed.key.slice(0, -5))).toBe('malformed');
    expect(await reasonFor(`pdfr_${'0'.repeat(64)}`)).toBe('unknown');
    expect(await reasonFor(revoked.key)).toBe('revoked');
    expect(await reasonFor(link.token)).toBe('revoked');
    expect(await reasonFor(closed.key)).toBe('account_closed');
  });

  test.skipIf(lacks('postgres'))('expired, also once its row has been cleared away', async () => {
    const { path, id } = await service.newAccount();
    const { token } = await bodyOf(201, service.api.post(`${path}/dashboard-links`, {}));
    await service.server.query(`UPDATE api_keys SET expires_at = now() - interval '1 s' WHERE account_id = $1`, [id]);
    await bodyOf(201, service.api.post(`${path}/dashboard-links`, {}));

    expect(await service.server.query('SELECT FROM api_keys WHERE account_id = $1', [id])).toHaveLength(1);
    expect(await reasonFor(token)).toBe('expired');
  });
});

test.skipIf(lacks('postgres'))('links made with ADMIN_API_KEY end when it is replaced, and no others', async () => {
  const account = await service.newAccount();
  const link = (options?: object) => bodyOf(201, service.api.post(`${account.path}/dashboard-links`, {}, options));
  const [ofAdmin, ofKey] = [await link(), await link(await service.newKey('admin'))];

  const next = await startServer({ env: { ...service.server.env, ROLES: 'api', ADMIN_API_KEY: 'another-admin-key' } });

  expect((await next.get('/v1/me', { key: ofAdmin.token })).body).toMatchObject({ status: 401, reason: 'revoked' });
  expect((await next.get('/v1/me', { key: ofKey.token })).status).toBe(200);
  expect(await next.list(`/v1/api-keys?account_id=${account.id}`)).toMatchObject([{ id: ofKey.id }]);
});

describe("the account's secret, in the overlap of an endpoint that got its own", () => {
  async function borrowing() {
    const account = await service.newAccount();
    const endpoint = await account.addEndpoint();
    await bodyOf(200, service.api.post(`${endpoint.path}/secret/rotate`, { overlap_seconds: 86_400 }));
    const rotate = (overlap_seconds: number) =>
      bodyOf(200, service.api.post(`${account.path}/secret/rotate`, { overlap_seconds }));
    const signatures = async () => {
      const sent = endpoint.receiver.requests.length;
      await account.publish();
      return String((await endpoint.receiver.waitFor(sent + 1)).at(-1).headers['webhook-signature']).split(' ').length;
    };
    expect(await signatures()).toBe(2);
    return { account, endpoint, rotate, signatures };
  }

  test('stops signing when the account drops it at once', async () => {
    const { rotate, signatures } = await borrowing();
    await rotate(0);
    expect(await signatures()).toBe(1);
  });

  test("signs through the account's overlap, and stops when that is ended", async () => {
    const { account, rotate, signatures } = await borrowing();
    await rotate(3600);
    expect(await signatures()).toBe(2);
    await bodyOf(204, service.api.delete(`${account.path}/secret/previous`));
    expect(await signatures()).toBe(1);
  });

  test("stops when the account's overlap runs out", async () => {
    const { endpoint, rotate, signatures } = await borrowing();
    await rotate(1);
    await waitFor(async () => (await service.api.get(`${endpoint.path}/secret`)).body.previous_secret === null);
    expect(await signatures()).toBe(1);
  });

  test("leaves alone an overlap between two of the endpoint's own secrets", async () => {
    const { endpoint, rotate, signatures } = await borrowing();
    await bodyOf(204, service.api.delete(`${endpoint.path}/secret/previous`));
    await bodyOf(200, service.api.post(`${endpoint.path}/secret/rotate`, { overlap_seconds: 86_400 }));
    await rotate(0);
    expect(await signatures()).toBe(2);
  });
});
