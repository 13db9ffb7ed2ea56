import { beforeAll, expect, test } from 'vitest';
import { ADMIN_KEY, uniqueName, waitFor } from '../harness/index.js';
import { bodyOf, receiverThatAnswers, useService, type TestAccount } from './service.js';

const A = '/v1/accounts/{account_id}';
const CALLERS = [
  'none',
  'unknown',
  'producer',
  'provisioner',
  'auditor',
  'support',
  'account',
  'link',
  'reader',
  'stranger',
  'admin',
] as const;

// `account`, `link` and `reader`, a read-only link, are keys of the account in the path; `stranger` is another account's key.
// prettier-ignore
const TABLE: Record<string, number[]> = {
  //                                        none unkn prod prov audi supp acct link read stra admin
  'GET /health/live':                       [200, 200, 200, 200, 200, 200, 200, 200, 200, 200, 200],
  'GET /health/ready':                      [200, 200, 200, 200, 200, 200, 200, 200, 200, 200, 200],
  'GET /metrics':                           [401, 401, 403, 403, 200, 403, 403, 403, 403, 403, 200],
  'GET /v1/me':                             [401, 401, 403, 200, 200, 200, 200, 200, 200, 200, 200],
  // None of these keys is a session.
  'DELETE /v1/me/session':                  [401, 401, 403, 403, 409, 409, 403, 403, 403, 403, 409],
  'GET /v1/receipts':                       [401, 401, 403, 403, 200, 200, 200, 200, 200, 200, 200],
  'GET /v1/archive':                        [401, 401, 200, 403, 200, 200, 200, 200, 200, 200, 200],
  'GET /v1/api-keys':                       [401, 401, 403, 403, 403, 403, 403, 403, 403, 403, 200],
  'POST /v1/api-keys':                      [401, 401, 403, 403, 403, 403, 403, 403, 403, 403, 201],
  'DELETE /v1/api-keys/{id}':               [401, 401, 403, 403, 403, 403, 403, 403, 403, 403, 204],
  'GET /v1/event-types':                    [401, 401, 200, 200, 200, 200, 200, 200, 200, 200, 200],
  'GET /v1/event-types/{name}':             [401, 401, 200, 200, 200, 200, 200, 200, 200, 200, 200],
  'PUT /v1/event-types/{name}':             [401, 401, 403, 403, 403, 403, 403, 403, 403, 403, 200],
  'POST /v1/messages':                      [401, 401, 202, 403, 403, 403, 403, 403, 403, 403, 202],
  'GET /v1/messages':                       [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  'GET /v1/rejected-messages':              [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  'POST /v1/rejected-messages/redrive':     [401, 401, 403, 403, 403, 403, 403, 403, 403, 403, 200],
  'POST /v1/rejected-messages/dismiss':     [401, 401, 403, 403, 403, 403, 403, 403, 403, 403, 200],
  // Only Kafka gives rejected records, so 404 is what shows that a key was let in.
  'GET /v1/rejected-messages/{id}':         [401, 401, 403, 403, 404, 404, 403, 403, 403, 403, 404],
  'POST /v1/rejected-messages/{id}/redrive': [401, 401, 403, 403, 403, 403, 403, 403, 403, 403, 404],
  'POST /v1/rejected-messages/{id}/dismiss': [401, 401, 403, 403, 403, 403, 403, 403, 403, 403, 404],
  'GET /v1/overview':                       [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  'GET /v1/failing-destinations':           [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  'GET /v1/batches':                        [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  'POST /v1/deliveries/retry':              [401, 401, 403, 403, 403, 403, 403, 403, 403, 403, 202],
  'GET /v1/accounts':                       [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  'GET /v1/audit/events':                   [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  'GET /v1/audit/actors':                   [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  // No session of staff exists here.
  'DELETE /v1/audit/actors/{id}/name':      [401, 401, 403, 403, 403, 403, 403, 403, 403, 403, 404],
  'GET /v1/audit/export':                   [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  'GET /v1/audit/deliveries/{id}':          [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  'GET /v1/audit/checkpoint':               [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  'GET /v1/audit/proofs/inclusion':         [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  'GET /v1/audit/statement':                [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  'GET /v1/audit/proofs/consistency':       [401, 401, 403, 403, 200, 200, 403, 403, 403, 403, 200],
  [`GET ${A}`]:                             [401, 401, 403, 200, 200, 200, 200, 200, 200, 404, 200],
  [`PUT ${A}`]:                             [401, 401, 403, 200, 403, 403, 200, 200, 403, 404, 200],
  [`DELETE ${A}`]:                          [401, 401, 403, 403, 403, 403, 403, 403, 403, 404, 204],
  [`POST ${A}/pause`]:                      [401, 401, 403, 403, 403, 200, 200, 200, 403, 404, 200],
  [`POST ${A}/resume`]:                     [401, 401, 403, 403, 403, 200, 200, 200, 403, 404, 200],
  [`GET ${A}/secret`]:                      [401, 401, 403, 403, 403, 403, 200, 200, 403, 404, 200],
  [`POST ${A}/secret/rotate`]:              [401, 401, 403, 403, 403, 403, 200, 200, 403, 404, 200],
  [`DELETE ${A}/secret/previous`]:          [401, 401, 403, 403, 403, 403, 204, 204, 403, 404, 204],
  [`GET ${A}/public-key`]:                  [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`POST ${A}/dashboard-links`]:            [401, 401, 403, 201, 403, 403, 201, 403, 403, 404, 201],
  [`GET ${A}/endpoints`]:                   [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`POST ${A}/endpoints`]:                  [401, 401, 403, 403, 403, 403, 201, 201, 403, 404, 201],
  [`GET ${A}/endpoints/{id}`]:              [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`POST ${A}/endpoints/preview`]:          [401, 401, 403, 403, 403, 403, 200, 200, 403, 404, 200],
  [`PATCH ${A}/endpoints/{id}`]:            [401, 401, 403, 403, 403, 403, 200, 200, 403, 404, 200],
  [`DELETE ${A}/endpoints/{id}`]:           [401, 401, 403, 403, 403, 403, 204, 204, 403, 404, 204],
  [`GET ${A}/endpoints/{id}/secret`]:       [401, 401, 403, 403, 403, 403, 200, 200, 403, 404, 200],
  [`POST ${A}/endpoints/{id}/secret/rotate`]: [401, 401, 403, 403, 403, 403, 200, 200, 403, 404, 200],
  [`DELETE ${A}/endpoints/{id}/secret/previous`]: [401, 401, 403, 403, 403, 403, 204, 204, 403, 404, 204],
  [`POST ${A}/endpoints/{id}/pause`]:       [401, 401, 403, 403, 403, 200, 200, 200, 403, 404, 200],
  [`POST ${A}/endpoints/{id}/resume`]:      [401, 401, 403, 403, 403, 200, 200, 200, 403, 404, 200],
  [`POST ${A}/endpoints/{id}/test`]:        [401, 401, 403, 403, 403, 202, 202, 202, 403, 404, 202],
  [`POST ${A}/endpoints/{id}/replay`]:      [401, 401, 403, 403, 403, 202, 202, 202, 403, 404, 202],
  [`POST ${A}/endpoints/{id}/recover`]:     [401, 401, 403, 403, 403, 202, 202, 202, 403, 404, 202],
  [`GET ${A}/messages`]:                    [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`GET ${A}/messages/{id}`]:               [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`POST ${A}/messages/{id}/resend`]:       [401, 401, 403, 403, 403, 202, 202, 202, 403, 404, 202],
  [`GET ${A}/messages/{id}/destinations`]:  [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`GET ${A}/undelivered`]:                 [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`POST ${A}/undelivered/recover`]:        [401, 401, 403, 403, 403, 202, 202, 202, 403, 404, 202],
  [`POST ${A}/undelivered/dismiss`]:        [401, 401, 403, 403, 403, 202, 202, 202, 403, 404, 202],
  [`GET ${A}/feed`]:                        [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`GET ${A}/batches/{id}`]:                [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`POST ${A}/batches/{id}/complete`]:      [401, 401, 403, 403, 403, 403, 403, 403, 403, 404, 202],
  [`GET ${A}/deliveries`]:                  [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`GET ${A}/deliveries/{id}`]:             [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`GET ${A}/deliveries/{id}/receipt`]:     [401, 401, 403, 403, 200, 200, 200, 200, 403, 404, 200],
  [`POST ${A}/deliveries/{id}/retry`]:      [401, 401, 403, 403, 403, 202, 202, 202, 403, 404, 202],
  [`POST ${A}/deliveries/{id}/cancel`]:     [401, 401, 403, 403, 403, 202, 202, 202, 403, 404, 202],
  [`POST ${A}/deliveries/retry`]:           [401, 401, 403, 403, 403, 202, 202, 202, 403, 404, 202],
  [`GET ${A}/stats`]:                       [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`GET ${A}/stats/skipped`]:               [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`GET ${A}/failing-destinations`]:        [401, 401, 403, 403, 200, 200, 200, 200, 200, 404, 200],
  [`DELETE ${A}/payloads`]:                 [401, 401, 403, 403, 403, 403, 403, 403, 403, 404, 204],
};

// The receiver never answers, so a delivery stays cancellable.
const service = useService({ REQUEST_TIMEOUT: '10m', CUSTOMER_RECEIPTS: 'true' });
const HIDDEN = 'for-owners-only';
let url: string;
let stranger: TestAccount;
let staffKeys: Record<string, string | null>;

beforeAll(async () => {
  url = `${(await receiverThatAnswers('hang')).origin}/${HIDDEN}?token=${HIDDEN}`;
  stranger = await service.newAccount();
  staffKeys = { none: null, unknown: `pdfr_${'0'.repeat(64)}`, admin: ADMIN_KEY };
  for (const role of ['producer', 'provisioner', 'auditor', 'support'])
    staffKeys[role] = (await service.newKey(role)).key;
  staffKeys.stranger = (await service.newKey('account', stranger)).key;
  await waitFor(async () => (await service.api.get('/v1/audit/checkpoint')).body.size > 0);
});

async function readOnlyLink({ path }: TestAccount): Promise<string> {
  return (await bodyOf(201, service.api.post(`${path}/dashboard-links`, { access: 'read' }))).token;
}

/** One new thing of each kind, by the word before `{id}` in a path. */
async function populate(account: TestAccount): Promise<Record<string, string>> {
  const endpoint = await bodyOf(
    201,
    service.api.post(`${account.path}/endpoints`, { url, secret: `secret-${HIDDEN}`, headers: { 'X-Token': HIDDEN } }),
  );
  const data = { job_id: uniqueName('job'), batch_id: uniqueName('batch'), download_url: url, log: [`see ${url}`] };
  const { id, delivery_ids } = await account.publish({ data, batch_size: 2, webhook_url: url });
  const key = await service.newKey('producer');
  return {
    endpoints: endpoint.id,
    messages: id,
    deliveries: delivery_ids[0],
    batches: data.batch_id,
    'api-keys': key.id,
    actors: key.id,
    'rejected-messages': `rej_${'0'.repeat(32)}`,
  };
}

/** Calls a route with valid input, so that only the key and the ids decide the answer. */
function call(route: string, account: TestAccount, ids: Record<string, string>, key: string | null, headers = {}) {
  const inputs: Record<string, string | object> = {
    'POST /v1/api-keys': { role: 'producer' },
    'POST /v1/messages': account.message({ webhook_url: url }),
    'PUT /v1/event-types/{name}': { description: 'A conversion could not be done.' },
    'GET /v1/messages': '?job_id=job_1',
    'GET /v1/audit/actors': `?ids=${ids['api-keys']}`,
    'GET /v1/audit/proofs/inclusion': '?position=1',
    'GET /v1/audit/statement': '?account_id=acct_any&size=0',
    'GET /v1/audit/proofs/consistency': '?from=1',
    [`POST ${A}/secret/rotate`]: { overlap_seconds: 0 },
    [`POST ${A}/endpoints/{id}/secret/rotate`]: { overlap_seconds: 0 },
    [`POST ${A}/endpoints`]: { url },
    [`POST ${A}/endpoints/{id}/replay`]: { since: '2025-01-15' },
    [`POST ${A}/messages/{id}/resend`]: { endpoint_id: ids.endpoints },
    [`DELETE ${A}/payloads`]: '?before=2025-01-15',
  };
  const input = inputs[route];
  const [method, template] = route.split(' ');
  const path = template
    .replace('{account_id}', account.id)
    .replace('{name}', 'job.failed')
    .replace(/([\w-]+)\/\{id\}/, (_, kind) => `${kind}/${ids[kind]}`);
  return typeof input === 'string'
    ? service.api.request(method, path + input, undefined, { key, headers })
    : service.api.request(method, path, input, { key, headers });
}

test('the table has a row for every route in the document, and for no other', () => {
  const routes = service.api.operations.map(({ method, path }) => `${method} ${path}`);
  expect(Object.keys(TABLE).sort()).toEqual(routes.sort());
});

test.each(Object.entries(TABLE))('%s answers each caller as the table says', async (route, statuses) => {
  const account = await service.newAccount();
  const keys: typeof staffKeys = {
    ...staffKeys,
    account: (await service.newKey('account', account)).key,
    link: (await bodyOf(201, service.api.post(`${account.path}/dashboard-links`))).token,
    reader: await readOnlyLink(account),
  };
  await bodyOf(200, service.api.put(account.path, { public_key_signatures: true }));
  let ids = await populate(account);
  const answers: Record<string, number> = {};
  for (const caller of CALLERS) {
    answers[caller] = (await call(route, account, ids, keys[caller])).status;
    const usedUp = answers[caller] < 300 && /^DELETE|cancel$/.test(route);
    if (usedUp && caller !== CALLERS.at(-1)) ids = await populate(account);
  }
  expect(answers).toEqual(Object.fromEntries(CALLERS.map((caller, column) => [caller, statuses[column]])));
});

test('on no route does a read-only link change anything, or see a secret or more of a URL than its origin', async () => {
  const account = await service.newAccount();
  const [ids, reader] = [await populate(account), await readOnlyLink(account)];
  const { secret } = await bodyOf(200, service.api.get(`${account.path}/secret`));
  const hidden = new RegExp(`${HIDDEN}|${secret.slice(-20).replaceAll('+', '\\+')}`);
  const shownToOwner: string[] = [];
  for (const route of Object.keys(TABLE)) {
    const { status, body } = await call(route, account, ids, reader);
    expect(JSON.stringify(body), route).not.toMatch(hidden);
    if (!route.startsWith('GET')) expect(status, route).toBe(403);
    else if (hidden.test(JSON.stringify((await call(route, account, ids, ADMIN_KEY)).body))) shownToOwner.push(route);
  }
  expect(shownToOwner).toEqual(
    expect.arrayContaining(
      ['secret', 'endpoints', 'deliveries', 'messages/{id}', 'feed'].map((path) => `GET ${A}/${path}`),
    ),
  );
});

test('every change but publishing gives a repeat the first answer', async () => {
  const unkeyed = ['POST /v1/messages', `POST ${A}/endpoints/preview`];
  for (const route of Object.keys(TABLE).filter((each) => !each.startsWith('GET') && !unkeyed.includes(each))) {
    const account = await service.newAccount();
    const [ids, headers] = [await populate(account), { 'Idempotency-Key': route }];
    const first = await call(route, account, ids, ADMIN_KEY, headers);
    const again = await call(route, account, ids, ADMIN_KEY, headers);
    expect([again.status, again.body], route).toEqual([TABLE[route].at(-1), first.body]);
    expect(again.headers.get('idempotent-replayed'), route).toBe('true');
  }
});

test("another account's ids are 404 under one's own path, for an admin too", async () => {
  const theirs = await populate(await service.newAccount());
  const ours = await populate(stranger);
  for (const key of [staffKeys.stranger, ADMIN_KEY]) {
    for (const route of Object.keys(TABLE).filter((each) => each.includes(A) && each.includes('{id}'))) {
      const forAdminsOnly = TABLE[route][CALLERS.indexOf('account')] === 403;
      const expected = forAdminsOnly && key !== ADMIN_KEY ? 403 : 404;
      expect([route, (await call(route, stranger, theirs, key)).status]).toEqual([route, expected]);
    }
    for (const mixed of [{ endpoints: theirs.endpoints }, { messages: theirs.messages }]) {
      await bodyOf(404, call(`POST ${A}/messages/{id}/resend`, stranger, { ...ours, ...mixed }, key));
    }
    await bodyOf(
      404,
      service.api.post(`${stranger.path}/deliveries/retry`, { endpoint_id: theirs.endpoints }, { key }),
    );
    for (const list of [`deliveries?endpoint_id=${theirs.endpoints}`, `messages?batch_id=${theirs.batches}`]) {
      expect((await bodyOf(200, service.api.get(`${stranger.path}/${list}`, { key }))).data).toEqual([]);
    }
  }
});

test('an account key cannot tell whether another account exists', async () => {
  const key = staffKeys.stranger;
  const existing = await bodyOf(404, service.api.get((await service.newAccount()).path, { key }));
  expect(await bodyOf(404, service.api.put('/v1/accounts/nobody', {}, { key }))).toEqual(existing);
});
