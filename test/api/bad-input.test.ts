import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Reply } from '../harness/index.js';
import type { Operation } from './documented-api.js';
import { bodyOf, receiverThatAnswers, refusal, useService, type TestAccount } from './service.js';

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
  return path.replace('{account_id}', account.id).replace(/([\w-]+)\/\{id\}/, (_, kind) => `${kind}/${ids[kind]}`);
}

const guarded = () => service.api.operations.filter(({ spec }) => spec.security);
const filtersOf = ({ spec }: Operation): any[] => spec.parameters.filter((each: any) => each.in === 'query');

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
      for (const field of operation.fields) {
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
      const needed = operation.path === '/v1/messages' ? 'job_id=job_1&' : '';
      for (const { name } of filtersOf(operation)) {
        for (const value of bad[name] ?? []) {
          const call = service.api.request(operation.method, `${pathOf(operation)}?${needed}${name}=${value}`);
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
      expect((await bodyOf(413, send(JSON.stringify({ name: 'x'.repeat(70_000) })))).detail).toContain('64 KiB');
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
    expect(await bodyOf(202, service.api.post(`${account.path}/deliveries/retry`, ''))).toEqual({ count: 0 });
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

  test('an unknown route, an undecodable path and overlong headers get problem documents too', async () => {
    expect((await bodyOf(404, service.api.post('/v1/message', {}))).detail).toContain('/docs');
    expect(await refusal(service.api.get('/v1/accounts/%ff'))).toHaveProperty('path');
    await bodyOf(431, service.api.get(`/v1/nothing?q=${'x'.repeat(20_000)}`));
  });
});
