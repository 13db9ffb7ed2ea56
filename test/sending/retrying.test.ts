import { Webhook } from 'standardwebhooks';
import { beforeAll, describe, expect, it } from 'vitest';
import { createCertificates } from '../harness/certificates.js';
import { freePort, onCleanUp, type Server, startServer } from '../harness/index.js';
import type { Reply } from '../harness/receiver.js';
import { attemptsAt, bodyOf, Customer, hmac, lastingReceiver } from './customer.js';

const SCHEDULE_MS = [1000, 100, 200, 300, 400];
const certificates = createCertificates();
let server: Server;

beforeAll(async () => {
  onCleanUp(() => certificates.remove());
  server = await startServer({
    env: {
      RETRY_SCHEDULE: SCHEDULE_MS.map((ms) => `${ms}ms`).join(),
      REQUEST_TIMEOUT: '4s',
      ALLOWED_NETWORKS: '127.0.0.1/32',
      NODE_EXTRA_CA_CERTS: certificates.ca.certFile,
    },
  });
});

/** The wait that each failed attempt set, from its end to the next due time. */
async function waits(customer: Customer, id: string): Promise<(number | null)[]> {
  const failures = (await customer.history(id)).filter((event) => event.type === 'AttemptFailed');
  return failures.map(({ data }) =>
    data.next_attempt_at ? Date.parse(data.next_attempt_at) - Date.parse(data.started_at) - data.duration_ms : null,
  );
}

describe.concurrent('automatic retries', () => {
  it('send the same body and id again, with a fresh timestamp and valid signatures', async () => {
    const customer = new Customer(server);
    const secret = await customer.secret();
    const receiver = await lastingReceiver([{ status: 500, body: 'not now' }, 200]);
    const delivery = await customer.until(await customer.publish(receiver.url), 'succeeded');

    const [first, second] = receiver.requests;
    expect(receiver.requests).toHaveLength(2);
    expect(second.body).toEqual(first.body);
    expect(Object.keys(first.json)).toEqual(['event', 'timestamp', 'data']);
    expect(Number(second.headers['webhook-timestamp'])).toBeGreaterThan(Number(first.headers['webhook-timestamp']));
    receiver.requests.forEach(({ body, headers }, index) => {
      expect(new Webhook(secret).verify(body, headers)).toEqual(delivery.payload);
      expect(headers).toMatchObject({
        'content-type': 'application/json',
        'user-agent': expect.stringMatching(/^pdfRelay-Webhooks\/\d+\.\d+\.\d+/),
        'x-pdfrelay-signature': hmac(secret, body),
        'x-pdfrelay-event': 'job.completed',
        'x-pdfrelay-message': delivery.message_id,
        'x-pdfrelay-attempt': String(index + 1),
        'webhook-id': delivery.id,
      });
    });
    expect(delivery).toMatchObject({
      attempt_count: 2,
      next_attempt_at: null,
      attempts: [
        { number: 1, outcome: 'failed', status_code: 500, error: 'http_status', response_body: 'not now' },
        { number: 2, outcome: 'succeeded', status_code: 200, error: null, error_message: null },
      ],
    });
  });

  it('follow the schedule, never early, and end after the sixth attempt', async () => {
    const customer = new Customer(server);
    const receiver = await lastingReceiver(403);
    const id = await customer.publish(receiver.url);
    const { attempts, next_attempt_at } = await customer.until(id, 'failed');

    expect(next_attempt_at).toBeNull();
    expect(attempts).toMatchObject(
      [1, 2, 3, 4, 5, 6].map((number) => ({ number, trigger: 'automatic', status_code: 403 })),
    );
    expect(await waits(customer, id)).toEqual([...SCHEDULE_MS, null]);
    SCHEDULE_MS.forEach((wait, index) => {
      const ended = Date.parse(attempts[index].started_at) + attempts[index].duration_ms;
      expect(Date.parse(attempts[index + 1].started_at)).toBeGreaterThanOrEqual(ended + wait);
    });
    expect(await customer.eventTypes(id)).toEqual([
      'DeliveryRequested',
      ...Array(6).fill('AttemptFailed'),
      'DeliveryFailed',
    ]);
    await customer.flush(receiver);
    expect(attemptsAt(receiver, id)).toHaveLength(6);
  });

  it.each<[string, Reply, string, number | null]>([
    ['a redirect', { status: 302, headers: { location: '/moved' } }, 'http_status', 302],
    ['304', 304, 'http_status', 304],
    ['a reset', 'reset', 'connection_reset', null],
    ['a hang', 'hang', 'timeout', null],
    ['headers that drip for ever', 'drip-headers', 'timeout', null],
    ['an answer that is not HTTP', { raw: '\0\0hello\r\n' }, 'invalid_response', null],
  ])('follow %s', async (_, reply, error, status_code) => {
    const customer = new Customer(server);
    const receiver = await lastingReceiver([reply, 204]);
    const id = await customer.publish(receiver.url);
    expect((await customer.until(id, 'succeeded')).attempts).toMatchObject([
      { outcome: 'failed', error, status_code, error_message: expect.stringMatching(/\w+ \w+/) },
      { outcome: 'succeeded', status_code: 204 },
    ]);
    expect(await waits(customer, id)).toEqual([SCHEDULE_MS[0]]);
    expect(receiver.requests.map((request) => request.path)).toEqual(['/hook', '/hook']);
  });

  it('follow a refused connection', async () => {
    const customer = new Customer(server);
    const { attempts } = await customer.until(
      await customer.publish(`http://127.0.0.1:${await freePort()}/`),
      'failed',
    );
    expect(attempts).toMatchObject(Array(6).fill({ error: 'connection_refused', status_code: null }));
  });

  it.each<[string, Reply, unknown]>([
    ['bytes that are not text', { status: 200, body: Buffer.from([0x00, 0xff, 0xe2]) }, expect.any(String)],
    ['a long body', { status: 200, body: 'a'.repeat(1_000_000) }, 'a'.repeat(4096)],
    ['a body that drips for ever', 'drip-body', expect.stringMatching(/^\.+$/)],
  ])('do not follow a 200 with %s', async (_, reply, response_body) => {
    const customer = new Customer(server);
    const receiver = await lastingReceiver(reply);
    const { attempts } = await customer.until(await customer.publish(receiver.url), 'succeeded');
    expect(attempts).toMatchObject([{ status_code: 200, response_body }]);
    expect(receiver.requests).toHaveLength(1);
  });

  it.each([
    [429, '600', 600_000],
    [503, '600', 600_000],
    [429, '86400', 3_600_000],
    [503, '0', 1000],
    [429, 'soon', 1000],
    [500, '600', 1000],
  ])('after %i with Retry-After: %s wait %i ms', async (status, value, wait) => {
    const customer = new Customer(server);
    const receiver = await lastingReceiver([{ status, headers: { 'retry-after': value } }, 200]);
    const id = await customer.publish(receiver.url);
    await customer.until(id, wait > 1000 ? 'retrying' : 'succeeded');
    expect(await waits(customer, id)).toEqual([wait]);
  });

  it('are neither used up nor moved by a manual retry', async () => {
    const customer = new Customer(server);
    const receiver = await lastingReceiver(['hang', 500]);
    const id = await customer.publish(receiver.url);
    const [first] = await receiver.waitFor();
    await customer.act(id, 'retry');
    first.answer(500);
    const { attempts } = await customer.until(id, 'failed');
    expect(attempts.map((attempt: any) => attempt.trigger)).toEqual([
      'automatic',
      'manual',
      ...Array(5).fill('automatic'),
    ]);
  });

  it('do not follow a test send', async () => {
    const customer = new Customer(server);
    const receiver = await lastingReceiver(500);
    const { delivery_id } = bodyOf(await server.post(`${await customer.addEndpoint(receiver.url)}/test`, {}));
    expect(await customer.until(delivery_id, 'failed')).toMatchObject({ attempt_count: 1, next_attempt_at: null });
    expect(receiver.requests[0].json.data).toMatchObject({ test: true, job_id: expect.stringMatching(/^job_test_/) });
  });
});

describe.concurrent('where requests may go', () => {
  it('delivers over https to a good certificate', async () => {
    const customer = new Customer(server);
    const receiver = await lastingReceiver(200, { tls: certificates.good });
    await customer.until(await customer.publish(`https://localhost:${receiver.port}/`), 'succeeded');
    expect(receiver.requests).toHaveLength(1);
  });

  it.each([
    ['expired', /expired/],
    ['selfSigned', /self-signed/],
    ['wrongName', /another host name/],
  ] as const)('sends nothing to a bad certificate (%s), and says what is wrong with it', async (kind, message) => {
    const customer = new Customer(server);
    const receiver = await lastingReceiver(200, { tls: certificates[kind] });
    const { attempts } = await customer.until(await customer.publish(`https://localhost:${receiver.port}/`), 'failed');
    expect(attempts[0]).toMatchObject({ error: 'tls', error_message: expect.stringMatching(message) });
    expect(receiver.requests).toEqual([]);
  });

  it('sends credentials and custom headers, and keeps them and the path out of history and logs', async () => {
    const customer = new Customer(server);
    const receiver = await lastingReceiver([{ status: 500, body: 'HUSH-response' }, 200]);
    const url = `http://ann:HUSH-password@127.0.0.1:${receiver.port}/HUSH-path?HUSH-query`;
    await customer.addEndpoint(url, { headers: { 'X-Token': 'HUSH-header' } });
    const delivery = await customer.until(await customer.publish(), 'succeeded');

    expect(receiver.requests[1]).toMatchObject({
      path: '/HUSH-path?HUSH-query',
      headers: { authorization: `Basic ${btoa('ann:HUSH-password')}`, 'x-token': 'HUSH-header' },
    });
    const masked = url.replace('HUSH-password', '***');
    expect(delivery).toMatchObject({ url: masked, attempts: [{ url: masked }, { url: masked }] });
    const history = JSON.stringify(await server.list(`/v1/audit/events?account_id=${customer.id}`));
    expect(history).toContain(receiver.origin);
    expect(history + server.process.output).not.toContain('HUSH');
  });

  it('refuses an address outside the allowed networks when it is given, and a name for one when it is sent', async () => {
    const strict = await startServer({ env: { ALLOWED_NETWORKS: '127.0.0.2/32' } });
    const customer = new Customer(strict);
    const receiver = await lastingReceiver();

    const outcome = bodyOf(await strict.post('/v1/messages', customer.message(receiver.url)));
    expect(outcome).toMatchObject({ status: 'skipped', reason: 'invalid_webhook_url' });
    const refusal = await strict.post(`${customer.path}/endpoints`, { url: receiver.url });
    expect(refusal).toMatchObject({ status: 400, body: { errors: [{ field: 'url' }] } });

    const id = await customer.publish(`http://localhost:${receiver.port}/`);
    expect((await customer.until(id, 'retrying')).attempts).toMatchObject([{ error: 'blocked_address' }]);
    expect(await waits(customer, id)).toEqual([60_000]);
    expect(receiver.requests).toEqual([]);
  });
});
