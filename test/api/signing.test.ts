import { createHmac, createPublicKey, verify } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { describe, expect, test } from 'vitest';
import { waitFor } from '../harness/index.js';
import type { ReceivedRequest, Receiver } from '../harness/receiver.js';
import { bodyOf, refusal, useService, type TestAccount } from './service.js';

const service = useService();
const read = (path: string) => bodyOf(200, service.api.get(path));
const rotate = (path: string, body: object = {}) => bodyOf(200, service.api.post(`${path}/secret/rotate`, body));

async function nextRequest(account: TestAccount, { requests, waitFor }: Receiver): Promise<ReceivedRequest> {
  const { id } = await account.publish();
  await waitFor(1, ({ headers }) => headers['x-pdfrelay-message'] === id);
  return requests.findLast(({ headers }) => headers['x-pdfrelay-message'] === id)!;
}

/** Which of the two headers this secret verifies. */
function verifiedBy(secret: string, { body, headers }: ReceivedRequest): string[] {
  const own = createHmac('sha256', secret).update(body).digest('hex') === headers['x-pdfrelay-signature'];
  const time = new Date(Number(headers['webhook-timestamp']) * 1000);
  const webhook = new Webhook(secret, secret.startsWith('whsec_') ? {} : { format: 'raw' });
  const standard = headers['webhook-signature'].split(' ').includes(webhook.sign(headers['webhook-id'], time, body));
  return [...(own ? ['own'] : []), ...(standard ? ['standard'] : [])];
}

/** For each `v1a` signature, the one of these public keys that verifies it. */
function signersOf({ body, headers }: ReceivedRequest, ...publicKeys: string[]): (string | undefined)[] {
  const content = Buffer.from(`${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`);
  return [...headers['webhook-signature'].matchAll(/v1a,(\S+)/g)].map(([, signature]) =>
    publicKeys.find((whpk) => {
      const x = Buffer.from(whpk.replace('whpk_', ''), 'base64').toString('base64url');
      const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
      return verify(null, content, key, Buffer.from(signature, 'base64'));
    }),
  );
}

describe("an endpoint's own secret", () => {
  const OWN = 'the secret of staging alone';

  test("signs for it alone, whatever happens to the account's, until null gives that back", async () => {
    const account = await service.newAccount();
    const [staging, production] = [await account.addEndpoint(200, { secret: OWN }), await account.addEndpoint()];
    const { secret, previous_secret } = await rotate(account.path);

    const toStaging = await nextRequest(account, staging.receiver);
    expect([OWN, secret, previous_secret].map((it) => verifiedBy(it, toStaging))).toEqual([
      ['own', 'standard'],
      [],
      [],
    ]);
    expect(verifiedBy(OWN, await nextRequest(account, production.receiver))).toEqual([]);
    expect(await read(`${staging.path}/secret`)).toEqual({
      secret: OWN,
      previous_secret: null,
      previous_expires_at: null,
    });
    expect((await bodyOf(404, service.api.get(`${production.path}/secret`))).detail).toContain('no secret of its own');

    expect(await bodyOf(200, service.api.patch(staging.path, { secret: null }))).toMatchObject({ has_secret: false });
    const afterwards = await nextRequest(account, staging.receiver);
    expect([OWN, secret].map((it) => verifiedBy(it, afterwards))).toEqual([[], ['standard']]);
  });

  test("begins with the account's as its previous, and the overlap can be ended", async () => {
    const account = await service.newAccount();
    const { path, receiver } = await account.addEndpoint();
    await nextRequest(account, receiver);
    const accounts = await read(`${account.path}/secret`);

    const { secret, previous_secret, previous_expires_at } = await rotate(path);
    expect(previous_secret).toBe(accounts.secret);
    expect(await read(path)).toMatchObject({ has_secret: true, previous_secret_expires_at: previous_expires_at });
    const during = await nextRequest(account, receiver);
    expect([verifiedBy(secret, during), verifiedBy(previous_secret, during)]).toEqual([
      ['standard'],
      ['own', 'standard'],
    ]);
    expect((await bodyOf(409, service.api.post(`${path}/secret/rotate`))).detail).toContain(`${path}/secret/previous`);

    await bodyOf(204, service.api.delete(`${path}/secret/previous`));
    await bodyOf(204, service.api.delete(`${path}/secret/previous`));
    const after = await nextRequest(account, receiver);
    expect([verifiedBy(secret, after), verifiedBy(previous_secret, after)]).toEqual([['own', 'standard'], []]);
    expect(await account.events('type=EndpointSecretOverlapEnded')).toHaveLength(1);
    expect(await read(`${account.path}/secret`)).toEqual(accounts);
  });

  test("is not begun with an overlap during the account's, which would drop a secret that still signs", async () => {
    const account = await service.newAccount();
    const { path } = await account.addEndpoint();
    await rotate(account.path);
    const { detail } = await bodyOf(409, service.api.post(`${path}/secret/rotate`));
    expect(detail).toContain(`DELETE ${account.path}/secret/previous`);
    expect(await rotate(path, { overlap_seconds: 0 })).toMatchObject({ previous_secret: null });
  });

  test("has the account's rules, warnings, ETag and record of reads", async () => {
    const { api } = service;
    const account = await service.newAccount();
    const { id, path } = await account.addEndpoint(200, { secret: OWN });
    const first = await api.get(`${path}/secret`);
    const ifMatch = { headers: { 'If-Match': first.headers.get('etag')! } };
    expect(first.headers.get('cache-control')).toBe('no-store');
    expect(await refusal(api.patch(path, { secret: 'short' }))).toHaveProperty('secret');
    expect(await refusal(api.post(`${path}/secret/rotate`, { secret: OWN }))).toHaveProperty('secret');

    await bodyOf(200, api.patch(path, { secret: OWN, description: 'The secret stays as it is' }));
    await bodyOf(200, api.post(`${path}/secret/rotate`, {}, ifMatch));
    await bodyOf(412, api.delete(`${path}/secret/previous`, ifMatch));
    const replaced = await bodyOf(200, api.patch(path, { secret: 'whsec_QUJDREVGR0hJSktMTU5PUA' }));
    expect(replaced).toMatchObject({ warnings: [{ field: 'secret' }], previous_secret_expires_at: null });

    await read(`${path}/secret`);
    await read(`${account.path}/secret`);
    expect((await account.events('type=SecretRead')).map(({ data }) => data)).toEqual([{ endpoint_id: id }, {}]);
  });
});

describe('public-key signatures', () => {
  const turn = (account: TestAccount, on: boolean) =>
    bodyOf(200, service.api.put(account.path, { public_key_signatures: on }));

  test('are there only while asked for, and come back with the same key', async () => {
    const account = await service.newAccount();
    const { receiver } = await account.addEndpoint(200, { secret: 'a secret of its own' });
    expect(signersOf(await nextRequest(account, receiver))).toEqual([]);
    expect((await bodyOf(404, service.api.get(`${account.path}/public-key`))).detail).toContain(
      'public_key_signatures',
    );

    expect(await turn(account, true)).toMatchObject({ public_key_signatures: true });
    const shown = await read(`${account.path}/public-key`);
    const public_key = expect.stringMatching(/^whpk_[A-Za-z0-9+/]{43}=$/);
    expect(shown).toEqual({ public_key, previous_public_key: null, previous_expires_at: null });
    expect(signersOf(await nextRequest(account, receiver), shown.public_key)).toEqual([shown.public_key]);

    await turn(account, false);
    expect(signersOf(await nextRequest(account, receiver))).toEqual([]);
    await bodyOf(404, service.api.get(`${account.path}/public-key`));
    await turn(account, true);
    await turn(account, true);
    expect(await read(`${account.path}/public-key`)).toEqual(shown);
    expect((await account.events('type=PublicKeySignaturesSet')).map(({ data }) => data.enabled)).toEqual([
      true,
      false,
      true,
    ]);
  });

  test('cannot be worked out from the secret', async () => {
    const fields = { secret: 'one secret in two accounts', public_key_signatures: true };
    const [one, other] = [await service.newAccount(fields), await service.newAccount(fields)];
    expect(await read(`${one.path}/public-key`)).not.toEqual(await read(`${other.path}/public-key`));
  });

  test('rotate with the secret, through the same overlap', async () => {
    const account = await service.newAccount({ public_key_signatures: true });
    const { receiver } = await account.addEndpoint(200, { secret: 'a secret of its own' });
    const keys = () => read(`${account.path}/public-key`);
    const first = (await keys()).public_key;

    const { previous_expires_at } = await rotate(account.path);
    const { public_key: second, ...previous } = await keys();
    expect(previous).toEqual({ previous_public_key: first, previous_expires_at });
    expect(signersOf(await nextRequest(account, receiver), first, second)).toEqual([second, first]);

    await bodyOf(204, service.api.delete(`${account.path}/secret/previous`));
    expect(signersOf(await nextRequest(account, receiver), first, second)).toEqual([second]);

    await rotate(account.path, { overlap_seconds: 1 });
    const { public_key: third } = await waitFor(async () => {
      const shown = await keys();
      return shown.previous_public_key === null && shown;
    });
    expect(signersOf(await nextRequest(account, receiver), second, third)).toEqual([third]);
  });
});
