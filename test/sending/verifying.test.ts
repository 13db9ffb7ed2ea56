import { timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import express from 'express';
import fc from 'fast-check';
import { Webhook } from 'standardwebhooks';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  Child,
  createTopic,
  onCleanUp,
  REPOSITORY,
  run,
  type Server,
  startServer,
  temporaryFolder,
  type Topic,
  waitFor,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { bodyOf, Customer, hmac, lastingReceiver } from './customer.js';

const example = (name: string) => join(REPOSITORY, 'examples', name);
const noKafka = lacks('kafka');
let server: Server;
let topic: Topic;

beforeAll(async () => {
  if (!noKafka) topic = await createTopic();
  server = await startServer({ env: { RETRY_SCHEDULE: '1h', ...topic?.env } });
});

/** The verifier that customers run today, which hashes the body after Express has parsed it. */
async function startExpress(secret: string): Promise<{ url: string; verdicts: Map<string, any> }> {
  const verdicts = new Map<string, any>();
  const app = express();
  app.use(express.json({ verify: (_request, response: any, raw) => (response.locals.raw = raw) }));
  app.post('/hook', (request, response) => {
    const given = Buffer.from(request.get('x-pdfrelay-signature') ?? '');
    const genuine = timingSafeEqual(given, Buffer.from(hmac(secret, JSON.stringify(request.body))));
    const standard = new Webhook(secret).verify(response.locals.raw, request.headers as Record<string, string>);
    verdicts.set(request.body.data.job_id, { genuine, standard, text: response.locals.raw.toString() });
    response.sendStatus(genuine ? 200 : 401);
  });
  const listener = app.listen(0, '127.0.0.1');
  await once(listener, 'listening');
  onCleanUp(() => listener.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(listener.address() as AddressInfo).port}/hook`, verdicts };
}

/** JSON as text, since what matters is the spellings that parsing and serialising again would change. */
const anyJsonText = fc.letrec<{ value: string; object: string }>((tie) => {
  const awkward = fc.constantFrom('\u0000', '\ud800', '\udfff', '😀', 'é', '\u2028', '"', '\\', '</', '\u007f');
  const text = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 1 })), maxLength: 6 });
  const key = fc.oneof(text, fc.nat(20).map(String), fc.constantFrom('__proto__', 'constructor', 'toJSON', '-1', '01'));
  const space = fc.constantFrom('', ' ', '\r\n\t');
  return {
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('1.0', '1e-7', '-0', '1E3', '0.10', '9007199254740991', 'null', 'true', '"\\u00e9\\/"'),
      fc.double({ min: -1e15, max: 1e15, noNaN: true }).map(String),
      text.map((value) => JSON.stringify(value)),
      fc.array(tie('value'), { maxLength: 4 }).map((values) => `[${values.join(' , ')}]`),
      tie('object'),
    ),
    object: fc
      .array(fc.tuple(key, space, tie('value')), { maxLength: 5 })
      .map((fields) => `{${fields.map(([name, gap, value]) => `${JSON.stringify(name)}${gap}:${value}`).join(',')}}`),
  };
}).object;

describe("a customer's unchanged Express verifier, and standardwebhooks", () => {
  it.for(['HTTP', 'Kafka'])('accept any JSON in data that came over %s', async (way, { skip }) => {
    skip(way === 'Kafka' && noKafka);
    const customer = new Customer(server);
    const { url, verdicts } = await startExpress(await customer.secret());
    const samples = ['{"b": 1.0, "2": 0, "a": "é😀"}', ...fc.sample(anyJsonText, { seed: 1, numRuns: 300 })];
    const data = samples.map(
      (sample, job) => `${sample.slice(0, -1)}${sample === '{}' ? '' : ','} "job_id": "j${job}"}`,
    );
    const envelope = `"event": "job.completed", "account_id": "${customer.id}", "webhook_url": "${url}"`;
    const messages = data.map((text) => `{${envelope}, "timestamp": "2025-01-15T12:30:02.9+02:00", "data": ${text}}`);

    if (way === 'Kafka') await topic.produce(messages);
    else {
      const outcomes = bodyOf(await server.post('/v1/messages', `[${messages.join(',')}]`)).data;
      expect(outcomes.filter((outcome: any) => outcome.status !== 'accepted')).toEqual([]);
    }

    await waitFor(() => verdicts.size === data.length);
    data.forEach((text, job) => {
      const sent = `{"event":"job.completed","timestamp":"2025-01-15T10:30:02Z","data":${JSON.stringify(JSON.parse(text))}}`;
      const { genuine, standard, text: arrived } = verdicts.get(`j${job}`);
      expect([genuine, arrived, JSON.stringify(standard)]).toEqual([true, sent, sent]);
    });
  });

  it.skipIf(noKafka)(
    'accept what the example producer publishes to Kafka, and history and the read model agree',
    async () => {
      const customer = new Customer(server);
      const { url, verdicts } = await startExpress(await customer.secret());
      const env = { KAFKA_BROKERS: topic.brokers, KAFKA_TOPIC: topic.name };
      await run(process.execPath, [example('kafka-producer.mjs'), customer.id, 'job_1', url], { env });

      const { id } = await waitFor(async () => (await server.list(`${customer.path}/deliveries?job_id=job_1`))[0]);
      expect(await customer.until(id, 'succeeded')).toMatchObject({
        attempt_count: 1,
        payload: verdicts.get('job_1').standard,
        attempts: [
          { number: 1, trigger: 'automatic', url, outcome: 'succeeded', status_code: 200, response_body: 'OK' },
        ],
      });
      expect(await customer.history(id)).toMatchObject([
        { type: 'DeliveryRequested', actor: 'kafka' },
        { type: 'AttemptSucceeded', actor: 'system' },
      ]);
    },
  );
});

describe('the example receivers', () => {
  async function buildGo(): Promise<string[]> {
    const program = join(temporaryFolder('go'), 'receiver');
    await run('go', ['build', '-o', program, example('go-receiver.go')], { env: { ...process.env, CGO_ENABLED: '0' } });
    return [program];
  }

  for (const [language, skip, command] of [
    ['Express', false, async () => [process.execPath, example('express-receiver.mjs')]],
    ['Python', lacks('python3'), async () => ['python3', example('python-receiver.py')]],
    ['Go', lacks('go'), buildGo],
  ] as const) {
    it.skipIf(skip)(`in ${language} accept real deliveries across a rotation, and refuse forged ones`, async () => {
      const customer = new Customer(server);
      const [previous, secret] = [await customer.secret(), await new Customer(server).secret()];
      const [program, ...args] = await command();
      const secrets = { PDFRELAY_WEBHOOK_SECRET: secret, PDFRELAY_WEBHOOK_PREVIOUS_SECRET: previous };
      const child = new Child(program, args, { env: { ...process.env, ...secrets, HOST: '127.0.0.1', PORT: '0' } });
      const url = `http://127.0.0.1:${(await child.waitForOutput(/Listening on port (\d+)\s/))[1]}/webhooks/pdfrelay`;

      const before = await customer.until(await customer.publish(url), 'succeeded');
      await child.waitForOutput(new RegExp(`${before.id} job.completed ${before.job_id}`));
      bodyOf(await server.post(`${customer.path}/secret/rotate`, { secret, overlap_seconds: 0 }));
      await customer.until(await customer.publish(url), 'succeeded');

      const body = JSON.stringify(before.payload);
      const post = async (text: string, signature?: string, ids = {}) => {
        const headers = {
          ...ids,
          'content-type': 'application/json',
          ...(signature && { 'x-pdfrelay-signature': signature }),
        };
        return (await fetch(url, { method: 'POST', body: text, headers })).status;
      };
      expect(await post(body, hmac(secret, body))).toBe(200);
      expect(await post(body.replace('job_', 'other_'), hmac(secret, body))).toBe(401);
      for (const forged of [hmac('another secret', body), hmac('', body), 'abc', 'é'.repeat(64), undefined]) {
        expect(await post(body, forged)).toBe(401);
      }

      for (const [id, key] of [
        ['dlv_a', 'key_a'],
        ['dlv_a', 'key_b'],
        ['dlv_b', 'key_a'],
        ['dlv_c', 'key_c'],
      ]) {
        await post(body, hmac(secret, body), { 'webhook-id': id, 'x-pdfrelay-dedup-key': key });
      }
      await child.waitForOutput(/dlv_c /);
      expect(child.output.match(/dlv_[abc] /g)).toEqual(['dlv_a ', 'dlv_c ']);
    });
  }
});

describe('the secret that signs', () => {
  /** For a new delivery: which of the secrets made our own header, and which of them the standard library accepts. */
  async function signers(customer: Customer, secrets: string[]): Promise<{ own: string[]; standard: string[] }> {
    const receiver = await lastingReceiver();
    await customer.publish(receiver.url);
    const [{ body, headers }] = await receiver.waitFor();
    const accepts = (secret: string) => {
      try {
        return new Webhook(secret, secret.startsWith('whsec_') ? {} : { format: 'raw' }).verify(body, headers);
      } catch {
        return false;
      }
    };
    return {
      own: secrets.filter((secret) => hmac(secret, body) === headers['x-pdfrelay-signature']),
      standard: secrets.filter(accepts),
    };
  }
  const rotate = async (customer: Customer, overlap_seconds: number): Promise<string> =>
    bodyOf(await server.post(`${customer.path}/secret/rotate`, { overlap_seconds })).secret;

  it('can be an imported one in any form', async () => {
    const customer = new Customer(server);
    const secret = 'imported from the old sender!';
    bodyOf(await server.put(customer.path, { secret }));
    expect(await signers(customer, [secret])).toEqual({ own: [secret], standard: [secret] });
  });

  it('is both during an overlap, and only the newest at once after a rotation without one', async () => {
    const customer = new Customer(server);
    const first = await customer.secret();
    expect(await signers(customer, [first])).toEqual({ own: [first], standard: [first] });
    const second = await rotate(customer, 3600);
    expect(await signers(customer, [first, second])).toEqual({ own: [first], standard: [first, second] });
    const third = await rotate(customer, 0);
    expect(await signers(customer, [first, second, third])).toEqual({ own: [third], standard: [third] });
  });

  it('becomes the new one alone when the overlap runs out', async () => {
    const customer = new Customer(server);
    const secrets = [await customer.secret(), await rotate(customer, 2)];
    await signers(customer, secrets);
    await waitFor(async () => bodyOf(await server.get(`${customer.path}/secret`)).previous_secret === null);
    expect(await signers(customer, secrets)).toEqual({ own: [secrets[1]], standard: [secrets[1]] });
  });

  it('is the one in force at each attempt, not the one when the message came', async () => {
    const customer = new Customer(server);
    const receiver = await lastingReceiver([401, 200]);
    const id = await customer.publish(receiver.url);
    await customer.until(id, 'retrying');
    const secret = await rotate(customer, 0);
    await customer.act(id, 'retry');
    const [, retry] = await receiver.waitFor(2);
    expect(retry.headers['x-pdfrelay-signature']).toBe(hmac(secret, retry.body));
  });
});
