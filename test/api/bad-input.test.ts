import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { Catalogue } from '#event-types/pure';
import { validateMessage } from '#messages/pure';
import type { Reply } from '../harness/index.js';
import type { Operation } from './documented-api.js';
import { bodyOf, receiverThatAnswers, refusal, useService, type TestAccount } from './service.js';

const types = await new Catalogue().withChecks();

// No dispatch role: whatever these tests manage to save, nothing is sent anywhere.
const service = useService({ ROLES: 'api' });
let account: TestAccount;
let ids: Record<string, string>;
let url: string;

beforeAll(async () => {
  account = await service.newAccount();
  url = (await receiverThatAnswers(200)).url;
  const endpoint = await account.addEndpoint();
  const { id, delivery_ids } = await account.publish({ data: { job_id: 'job_1', batch_id: 'batch_1' } });
  const key = await service.newKey('producer');
  ids = { endpoints: endpoint.id, messages: id, deliveries: delivery_ids[0], batches: 'batch_1', 'api-keys': key.id };
});

function pathOf({ path }: Operation): string {
  return path
    .replace('{account_id}', account.id)
    .replace('{name}', 'document.signed')
    .replace(/([\w-]+)\/\{id\}/, (_, kind) => `${kind}/${ids[kind]}`);
}

const guarded = () => service.api.operations.filter(({ spec }) => spec.security);
const filtersOf = ({ spec }: Operation): any[] => spec.parameters.filter((each: any) => each.in === 'query');

/** A good value for each of these required fields or parameters. */
function least(names: string[] = []): Record<string, any> {
  const values: Record<string, unknown> = {
    url,
    role: 'auditor',
    description: 'A document was signed.',
    since: '2025-01-15T10:30:02Z',
    account_id: account.id,
    endpoint_id: ids.endpoints,
    from: 1,
    position: 1,
    size: 0,
  };
  return Object.fromEntries(names.map((name) => [name, values[name]]));
}

const leastQuery = (operation: Operation) =>
  least(filtersOf(operation).flatMap(({ name, required }) => (required ? name : [])));

/** The routes whose body is an object of known fields: all but POST /v1/messages. */
function settingsCalls(): (Operation & { fields: string[] })[] {
  return guarded().flatMap((operation) => {
    const schema = service.api.resolve(operation.spec.requestBody?.content['application/json'].schema);
    return schema?.properties ? { ...operation, fields: Object.keys(schema.properties) } : [];
  });
}

async function expectRefusal(operation: Operation, field: string, call: Promise<Reply>): Promise<void> {
  const { status, body } = await call;
  const seen = {
    route: `${operation.method} ${operation.path}`,
    status,
    fields: body.errors?.map((e: any) => e.field),
  };
  expect(seen).toEqual({ ...seen, status: 400, fields: expect.arrayContaining([field]) });
}

describe('on every route in the document', () => {
  test('an unknown filter is refused, not ignored', async () => {
    for (const operation of guarded()) {
      const call = service.api.request(operation.method, `${pathOf(operation)}?staus=failed`);
      await expectRefusal(operation, 'staus', call);
    }
  });

  test('an unknown field is refused, whatever it is called', async () => {
    for (const operation of guarded().filter(({ method, path }) => method !== 'GET' && path !== '/v1/messages')) {
      for (const field of ['colour', '__proto__', 'constructor']) {
        await expectRefusal(
          operation,
          field,
          service.api.request(operation.method, pathOf(operation), `{"${field}":{}}`),
        );
      }
    }
  });

  test('a NUL, a lone surrogate, a wrong type or deep nesting in any field is refused by name', async () => {
    const deep = '['.repeat(20_000) + ']'.repeat(20_000);
    expect(settingsCalls().length).toBeGreaterThan(8);
    for (const operation of settingsCalls()) {
      // A template is any JSON value.
      for (const field of operation.fields.filter((name) => name !== 'template')) {
        for (const value of ['"0123456789abcdef\\u0000"', '"0123456789abcdef\\ud800"', '1.5', '1e400', deep]) {
          const call = service.api.request(operation.method, pathOf(operation), `{"${field}":${value}}`);
          await expectRefusal(operation, field, call);
        }
      }
    }
  });

  test('a NUL in any filter or path parameter, and a filter given twice, is refused by name', async () => {
    for (const operation of guarded()) {
      for (const { name } of filtersOf(operation)) {
        for (const query of [`${name}=a%00b`, `${name}=1&${name}=2`]) {
          await expectRefusal(operation, name, service.api.request(operation.method, `${pathOf(operation)}?${query}`));
        }
      }
      for (const [placeholder, name] of operation.path.matchAll(/\{(\w+)\}/g)) {
        const path = pathOf({ ...operation, path: operation.path.replace(placeholder, 'a%00b') });
        const { status } = await service.api.request(operation.method, path);
        expect([operation.path, name, status]).toEqual([operation.path, name, 400]);
      }
    }
  });

  test('a bad cursor, limit or time is refused by name', async () => {
    const bad: Record<string, string[]> = {
      cursor: ['nonsense', '', `zzz_${'0'.repeat(32)}`],
      limit: ['0', '1001', '-1', '1.5', 'ten', ''],
      since: ['yesterday', '2025-02-30', '2025-01-15T10:30:02', '1736937002', '0000-01-01'],
    };
    for (const operation of guarded()) {
      const needed = operation.path === '/v1/messages' ? { job_id: 'job_1' } : leastQuery(operation);
      for (const { name } of filtersOf(operation)) {
        for (const value of bad[name] ?? []) {
          const query = new URLSearchParams({ ...needed, [name]: value });
          const call = service.api.request(operation.method, `${pathOf(operation)}?${query}`);
          await expectRefusal(operation, name, call);
        }
      }
    }
  });

  test('a body that is no JSON object, or too large, is refused', async () => {
    for (const operation of settingsCalls()) {
      const send = (body: string | Buffer) => service.api.request(operation.method, pathOf(operation), body);
      for (const body of ['{', '[]', 'null', Buffer.from([0x7b, 0xff, 0x7d])]) {
        await expectRefusal(operation, 'body', send(body));
      }
      const limit = operation.path.endsWith('{id}/redrive') ? 320 : operation.path.endsWith('{name}') ? 256 : 64;
      const tooLarge = JSON.stringify({ name: 'x'.repeat(limit * 1024) });
      expect((await bodyOf(413, send(tooLarge))).detail).toContain(`${limit} KiB`);
    }
  });

  test('no value in any field, filter or id gets a 5xx', async () => {
    const edges = ['0001-01-01', '9999-12-31T23:59:59Z', '9007199254740991', '2147483648', '%', '\\', "'", '😀', url];
    const likely = fc.constantFrom(...edges, ...Object.values(ids), 'failed', 'job.failed', `dlv_${'f'.repeat(32)}`);
    const text = fc.oneof(likely, fc.string({ unit: 'binary' }));
    const value = fc.oneof(text, fc.jsonValue({ stringUnit: 'binary' }), fc.integer(), fc.dictionary(text, text));
    const some = <T>(names: string[], values: fc.Arbitrary<T>) =>
      names.length ? fc.dictionary(fc.constantFrom(...names), values, { maxKeys: 2 }) : fc.constant({});

    for (const operation of guarded().filter(({ method }) => method !== 'DELETE')) {
      const names = filtersOf(operation).map(({ name }) => name);
      const fields = settingsCalls().find(({ spec }) => spec === operation.spec)?.fields ?? [];
      const id = fc.option(text.filter((each) => !/^\.*$/.test(each)), { freq: 2 }); // prettier-ignore
      const property = fc.asyncProperty(some(names, text), some(fields, value), id, async (query, body, id) => {
        const path = id === null ? operation.path : operation.path.replace('{id}', encodeURIComponent(id));
        const target = `${pathOf({ ...operation, path })}?${new URLSearchParams(query)}`;
        const { status } = await service.api.request(operation.method, target, fields.length ? body : undefined);
        expect(status).toBeLessThan(500);
      });
      await fc.assert(property, { seed: 3, numRuns: 30 });
    }
    expect(service.server.logs.filter(({ level }) => level === 'error')).toEqual([]);
  });
});

describe('what the document accepts is not refused for its shape', () => {
  const times = fc
    .tuple(
      fc.constantFrom('0000', '0001', '1900', '2000', '2024', '2025', '9999'),
      fc.constantFrom('-01-01', '-02-29', '-04-31', '-12-31', '-13-01', '0615'),
      fc.constantFrom('', 'T00:00:00', 't23:59:60', ' 10:30', 'T24:00:00', 'T23:59:59.123456789', '\t10:30:00'),
      fc.constantFrom('', 'Z', 'z', '+01:00', '-0100', '-01', '+24:00'),
    )
    .map((parts) => parts.join(''));
  const texts = [
    '',
    '.',
    '..',
    'a b',
    'a\0',
    'a\n',
    '\x85',
    '\ud800',
    '😀',
    'job_1',
    'x'.repeat(257),
    'x'.repeat(513),
    'x'.repeat(1001),
  ];
  const others = [
    null,
    true,
    -1,
    0,
    1,
    1.5,
    1001,
    2 ** 31,
    2 ** 53,
    -1e300,
    [],
    ['job.failed'],
    [[1e16]],
    {},
    { a: { b: 1e16 } },
  ];
  const headers = [
    { 'X-A': 'b' },
    { 'a b': 'c' },
    { a: 'é' },
    Object.fromEntries(Array.from({ length: 21 }, (_, n) => [`h${n}`, ''])),
  ];
  const urls = [
    'ftp://127.0.0.1/',
    'http://',
    'http://127.0.0.1:0/',
    'http://127.0.0.1:65536',
    'http://127.0.0.1:9/\n',
  ];
  const samples = () => [...texts, ...others, ...headers, ...urls, url, ...fc.sample(times, { seed: 5, numRuns: 40 })];

  /** Rules that no schema can state: they are about what is stored, the present time, a query or schema, or several parameters together. */
  const NOT_SHAPE =
    /next_cursor|the size of the|before since|job_id or batch_id|later than now|needs undelivered|^filter: |^aws: |^schema: cannot be used|needs a schema/;

  test('in any parameter or field', async () => {
    const refused: object[] = [];
    let accepted = 0;
    const send = async (method: string, path: string, body?: object) => {
      accepted++;
      const reply = await service.api.request(method, path, body);
      if (reply.status === 400 && !NOT_SHAPE.test(reply.body.detail))
        refused.push({ path, body, why: reply.body.detail });
    };
    // Most routes share their parameters, and one try of each kind is enough.
    const tried = new Set<string>();
    const isNew = (kind: unknown) => tried.size < tried.add(JSON.stringify(kind)).size;

    for (const operation of guarded()) {
      const query = leastQuery(operation);
      for (const { name, schema, in: place } of operation.spec.parameters) {
        if (!isNew([name, schema])) continue;
        for (const value of samples().filter((each) => service.api.accepts(operation, name, each))) {
          const path =
            place === 'path' ? operation.path.replace(`{${name}}`, encodeURIComponent(value)) : operation.path;
          const filters = new URLSearchParams(place === 'query' ? { ...query, [name]: value } : query);
          if (!/\/\.\.?(\/|$)/.test(path)) await send(operation.method, `${pathOf({ ...operation, path })}?${filters}`);
        }
      }
    }
    for (const operation of settingsCalls()) {
      const schema = service.api.resolve(operation.spec.requestBody.content['application/json'].schema);
      for (const field of [...operation.fields, 'colour']) {
        const property = schema.properties[field];
        if (property && !isNew([field, property])) continue;
        for (const value of [...samples(), ...(property?.enum ?? [])]) {
          const body = { ...least(schema.required), [field]: value };
          if (service.api.accepts(operation, 'body', body)) await send(operation.method, pathOf(operation), body);
        }
      }
    }
    expect(refused).toEqual([]);
    expect(accepted).toBeGreaterThan(100);
  });

  test('in a message', () => {
    const value = fc.oneof(
      times,
      fc.constantFrom(...texts, ...others),
      fc.jsonValue({ stringUnit: 'binary', maxDepth: 2 }),
    );
    const some = (...names: string[]) => fc.dictionary(fc.constantFrom(...names), value, { maxKeys: 1 });
    const message = fc
      .tuple(
        fc.constantFrom('job.completed', 'job.failed', 'batch.completed', 'batch.item.completed'),
        some('account_id', 'id', 'timestamp', 'webhook_url', 'item_events', 'batch_size', 'other'),
        some('job_id', 'batch_id', 'other'),
      )
      .map(([event, fields, data]) =>
        account.message({ event, ...fields, data: { job_id: 'j', batch_id: 'b', ...data } }),
      );
    const messages = fc
      .sample(message, { seed: 6, numRuns: 10_000 })
      .filter((each) => !service.api.misfit('NewMessage', each));
    expect(messages.length).toBeGreaterThan(1000);
    expect(messages.filter((each) => !validateMessage(each, { receivedAt: new Date(), types }).ok)).toEqual([]);
    expect(service.api.misfit('NewMessage', account.message({ account_id: '..' }))).not.toBeNull();
  });
});

describe('what people really send', () => {
  test('a misspelt filter is told what was probably meant', async () => {
    expect(await refusal(service.api.get(`${account.path}/deliveries?endpointId=${ids.endpoints}`))).toEqual({
      endpointId: expect.stringContaining('did you mean endpoint_id?'),
    });
  });

  test('a bulk retry with its filter in the URL, or misspelt, retries nothing', async () => {
    const path = `${account.path}/deliveries/retry`;
    const inUrl = await refusal(service.api.post(`${path}?event=job.failed`, { status: 'pending' }));
    await refusal(service.api.post(path, { status: 'pending', evnt: 'job.failed' }));
    await refusal(service.api.post(path, { status: 'pending', event: null }));
    expect(inUrl.event).toContain('JSON body');

    const other = await service.newAccount();
    await other.publish({ webhook_url: url });
    await refusal(service.api.post(`${other.path}/deliveries/retry?event=job.failed`, { status: 'pending' }));
    expect(await other.events('type=RetryRequested')).toEqual([]);
  });

  test('a JSON content type with no body is the same as {}', async () => {
    expect(await bodyOf(202, service.api.post(`${account.path}/deliveries/retry`, ''))).toMatchObject({ count: 0 });
    await bodyOf(202, service.api.post(`${account.path}/deliveries/${ids.deliveries}/retry`, ''));
  });

  test('JSON under the content type that curl -d gives it is told which header to add', async () => {
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    for (const path of ['/v1/messages', `${account.path}/deliveries/retry`]) {
      const { detail } = await bodyOf(415, service.api.post(path, '{}', { headers }));
      expect(detail).toContain('Content-Type: application/json');
    }
  });

  test('a byte order mark, a charset and a final slash change nothing', async () => {
    const headers = { 'content-type': 'Application/JSON; charset=UTF-8' };
    const renamed = await bodyOf(200, service.api.put(`${account.path}/`, '\ufeff{\r\n"name": "Ünï"}', { headers }));
    expect(renamed.name).toBe('Ünï');
    await bodyOf(202, service.api.post('/v1/messages', `\ufeff${JSON.stringify(account.message())}`, { headers }));
  });

  test('a day alone is midnight UTC, and an unescaped + is read as the offset that it was', async () => {
    const query = 'since=2025-01-15&until=2025-01-15T10:30:00+02:00';
    expect(await bodyOf(200, service.api.get(`${account.path}/stats?${query}`))).toMatchObject({
      since: '2025-01-15T00:00:00.000Z',
      until: '2025-01-15T08:30:00.000Z',
    });
  });

  test('a period that ends before it begins is refused', async () => {
    const period = { since: '2025-01-16', until: '2025-01-15' };
    for (const list of ['deliveries', 'messages', 'stats']) {
      expect(await refusal(service.api.get(`${account.path}/${list}?${new URLSearchParams(period)}`))).toHaveProperty(
        'until',
      );
    }
    for (const call of ['deliveries/retry', `endpoints/${ids.endpoints}/replay`]) {
      expect(await refusal(service.api.post(`${account.path}/${call}`, period))).toHaveProperty('until');
    }
  });

  test.each([
    ['PUT', '/v1/messages', 'GET, HEAD, POST'],
    ['PATCH', '/v1/accounts/acct_1/?x=1', 'GET, HEAD, PUT, DELETE'],
    ['GET', '/v1/accounts/acct_1/secret/rotate', 'POST'],
    ['OPTIONS', '/v1/api-keys/key_1', 'DELETE'],
    ['POST', '/health/ready', 'GET, HEAD'],
  ])('%s %s is a 405 that allows %s', async (method, path, allow) => {
    const { status, headers } = await service.api.request(method, path);
    expect([status, headers.get('allow')]).toEqual([405, allow]);
  });

  test('an unknown route, an undecodable path and overlong headers get problem documents too', async () => {
    expect((await bodyOf(404, service.api.post('/v1/message', {}))).detail).toContain('/docs');
    expect(await refusal(service.api.get('/v1/accounts/%ff'))).toHaveProperty('path');
    await bodyOf(431, service.api.get(`/v1/nothing?q=${'x'.repeat(20_000)}`));
  });
});
