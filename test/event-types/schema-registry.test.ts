import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { SchemaRegistry } from '#messages';
import { loadSettings, UnavailableError } from '#platform';
import { createTopic, onCleanUp, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startReceiver } from '../harness/receiver.js';

const made = JSON.parse(readFileSync(new URL('records.json', import.meta.url), 'utf8'));
const record = (name: string): Buffer => Buffer.from(made.records[name], 'hex');

let isDown = false;
let env: Record<string, string>;
beforeAll(async () => {
  const registry = createServer(({ url, headers }, response) => {
    const path = url.split('?')[0];
    const notFound = path.startsWith('/schemas/') ? 40403 : 404;
    const signedIn = headers.authorization === `Basic ${btoa('key:s3/cr+t')}`;
    response.statusCode = isDown ? 503 : !signedIn ? 401 : made.answers[path] ? 200 : 404;
    response.end(JSON.stringify(response.statusCode === 200 ? made.answers[path] : { error_code: notFound }));
  }).listen(0, '127.0.0.1');
  await once(registry, 'listening');
  onCleanUp(() => void registry.close());
  const url = `http://127.0.0.1:${(registry.address() as AddressInfo).port}/`;
  env = { SCHEMA_REGISTRY_URL: url, SCHEMA_REGISTRY_USERNAME: 'key', SCHEMA_REGISTRY_PASSWORD: 's3/cr+t' };
});

const client = (more = {}) =>
  new SchemaRegistry(loadSettings({ DATABASE_URL: 'postgres://', ...env, ...more }, { databaseOnly: true }));
const decode = (value: Buffer, registry = client()) => registry.decode({ key: null, value });
const json = async (name: string) => JSON.parse((await decode(record(name))).value.toString());

describe("records of Confluent's serializers", () => {
  const envelope = { event: 'job.completed', account_id: 'acct_1', timestamp: '2026-03-02T09:15:40.000Z' };
  const common = { size_bytes: Number.MAX_SAFE_INTEGER, score: 0.1, status: 'completed', digest: 'AP8=' };
  const signer = { email: 'a@b.test' };

  it('in Avro become the JSON that a person would write', async () => {
    const data = {
      job_id: 'job_avro',
      pages: 3,
      error: null,
      either: 'é',
      price: '-0.05',
      due: '2026-03-02',
      signers: [signer, null],
      sizes: { a4: -2 },
    };
    expect(await json('avro')).toEqual({ ...envelope, data: { ...common, ...data } });
  });

  it('in Protobuf keep their names, and their zeros in data alone', async () => {
    const data = {
      job_id: 'job_protobuf',
      pages: 0,
      signers: [signer],
      names: { '-7': 'é' },
      extra: { a: [1.5, null, 'x', { b: false }] },
      copies: 0,
      file: 'a.html',
      steps: [-1],
    };
    expect(await json('protobuf')).toEqual({ ...envelope, data: { ...common, ...data } });
    expect(await json('protobuf_first')).toMatchObject({ job_id: 'job_first', pages: 0, signers: [], names: {} });
  });

  it('keep every digit of a 64-bit number', async () => {
    expect(String((await decode(record('avro_huge'))).value)).toContain(':9007199254740993,');
    expect(String((await decode(record('protobuf_huge'))).value)).toContain(':18446744073709551615,');
  });

  it('become JSON or a rejection however they are damaged', async () => {
    const registry = client();
    const noise = fc.oneof(fc.uint8Array({ maxLength: 9 }), fc.constant(Buffer.from('feffffffff7f', 'hex')));
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom('avro', 'protobuf'),
        fc.integer({ min: 5, max: 200 }),
        noise,
        async (name, at, bytes) => {
          const value = Buffer.concat([record(name).subarray(0, at), bytes, record(name).subarray(at + 1)]);
          const decoded = await decode(value, registry);
          if (decoded.undecodable) expect(decoded.value).toBe(value);
          else expect(JSON.parse(String(decoded.value))).toBeTypeOf('object');
        },
      ),
      { seed: 28, numRuns: 600 },
    );
  });

  it.each([
    [{ SCHEMA_REGISTRY_PASSWORD: 'wrong' }, 'HTTP 401; check SCHEMA_REGISTRY_USERNAME'],
    [() => ({ SCHEMA_REGISTRY_URL: `${env.SCHEMA_REGISTRY_URL}wrong` }), 'HTTP 404; check SCHEMA_REGISTRY_URL'],
  ])('are not rejected for a wrong setting (%#)', async (more, cause) => {
    const failure = decode(record('avro'), client(typeof more === 'function' ? more() : more));
    await expect(failure).rejects.toThrow(UnavailableError);
    await expect(failure).rejects.toThrow(cause);
  });
});

it.skipIf(lacks('kafka') || lacks('postgres'))(
  'waits for the registry, then delivers; and redrives what came before it was set',
  async () => {
    const [topic, receiver] = [await createTopic(), await startReceiver()];
    onCleanUp(() => receiver.close());
    const before = await startServer({ env: topic.env });
    await before.put('/v1/accounts/acct_1', {});
    await before.post('/v1/accounts/acct_1/endpoints', { url: receiver.origin });
    await topic.produce([record('avro')]);
    await topic.consumed();
    await before.stop();

    isDown = true;
    const server = await startServer({ env: { ...before.env, ...env, KAFKA_ACCOUNT_FROM: 'key' } });
    const reasons = async () =>
      (await server.list('/v1/rejected-messages?status=open')).map(({ reason }) => reason).reverse();
    const unknown = Buffer.from('00000003e702', 'hex');
    await topic.produceRecords([
      ...[record('protobuf'), record('avro_huge'), unknown].map((value) => ({ value })),
      { key: record('avro_key'), value: record('avro_keyed') },
    ]);
    await waitFor(() =>
      server.logs.find(({ msg, cause }) => msg === 'Kafka intake waits' && /Schema Registry.*503/.test(cause)),
    );
    expect((await server.post('/v1/rejected-messages/redrive', { topic: topic.name })).status).toBe(503);
    expect(await reasons()).toEqual([expect.stringContaining('needs SCHEMA_REGISTRY_URL')]);

    isDown = false;
    await topic.consumed();
    await server.post('/v1/rejected-messages/redrive', { topic: topic.name });
    await receiver.waitFor(3);
    expect(receiver.requests.map(({ json }) => json.data.job_id).sort()).toEqual([
      'job_avro',
      'job_avro_keyed',
      'job_protobuf',
    ]);
    expect(await reasons()).toEqual([
      expect.stringContaining('data.size_bytes: is beyond'),
      expect.stringContaining('has schema 999'),
    ]);
  },
);
