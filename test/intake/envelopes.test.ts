import { CloudEvent, HTTP } from 'cloudevents';
import type { Message } from 'kafkajs';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  createTopic,
  newCustomer,
  runCli,
  scrape,
  startServer,
  uniqueName,
  type Customer,
  type Server,
  type Topic,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { expectCleanHistory } from './history-is-clean.js';
import { withCloudEvents, withConnect, withRegistry } from './serializers.js';

const MODES = ['structured', 'binary'] as const;

function cloudEvent(customer: Customer, id: string, more: object = {}): CloudEvent<unknown> {
  const attributes = { type: 'com.pdfrelay.job.failed', source: '/converter', time: '2025-01-15T11:30:02.5+01:00' };
  return new CloudEvent({ ...attributes, id, accountid: customer.id, data: { job_id: id }, ...more });
}

describe.skipIf(lacks('kafka', 'postgres'))('records and requests in envelopes', () => {
  let topic: Topic;
  let server: Server;

  beforeAll(async () => {
    topic = await createTopic({ name: `${uniqueName('prod')}.pdfrelay.job.completed` });
    server = await startServer({ env: { ...topic.env, KAFKA_ACCOUNT_FROM: 'key' } });
  });

  async function produce(...records: Message[]): Promise<void> {
    await topic.produceRecords(records);
    await topic.consumed();
  }
  const rejectedOf = ({ id }: Customer) => server.list(`/v1/rejected-messages?account_id=${id}`);
  function post(mode: (typeof MODES)[number], event: CloudEvent<unknown>) {
    const { headers, body } = HTTP[mode](event);
    return server.post('/v1/messages', body, { headers: headers as Record<string, string> });
  }

  it("takes the type from the end of the topic's name and the account from the key, unless the value has them", async () => {
    const customer = await newCustomer(server);
    await produce(
      { key: customer.id, value: JSON.stringify({ data: { job_id: 'job_1' } }) },
      { key: 'acct_other', value: JSON.stringify(customer.job('job_2', { event: 'job.failed' })) },
    );

    const received = (await customer.received()).map(({ event, data }) => `${data.job_id} ${event}`);
    expect(received.sort()).toEqual(['job_1 job.completed', 'job_2 job.failed']);
  });

  it('reads JSON in Schema Registry framing, and says of Avro and Protobuf what they are', async () => {
    const customer = await newCustomer(server);
    await produce(
      { key: customer.id, value: await withRegistry('AVRO', { job_id: 'job_1' }) },
      { key: customer.id, value: await withRegistry('PROTOBUF', { jobId: 'job_2' }) },
      { value: await withRegistry('JSON', customer.job('job_3')) },
    );

    expect(await customer.receivedJobs()).toEqual(['job_3']);
    const reason = expect.stringContaining('is Avro or Protobuf');
    expect(await rejectedOf(customer)).toMatchObject([{ reason }, { reason }]);
    expect((await scrape(server))['messages_total{source="kafka",outcome="rejected"}']).toBe(2);
  });

  it.skipIf(lacks('own-kafka'))('reads the keys and values that Kafka Connect writes', async () => {
    const customer = await newCustomer(server);
    await produce(...(await withConnect(customer.id)));

    expect(await customer.receivedJobs()).toEqual(['job_string', 'job_struct', 'job_without_schema']);
  });

  it('delivers a CloudEvent once, whichever of the four ways it comes, and again from another source', async () => {
    const customer = await newCustomer(server);
    const [event, other] = [cloudEvent(customer, 'job_1'), cloudEvent(customer, 'job_1', { source: '/other' })];
    await produce(...MODES.map((mode) => withCloudEvents(mode, event)));
    for (const mode of MODES) expect((await post(mode, event)).body.status).toBe('duplicate');
    expect((await post('binary', other)).body.status).toBe('accepted');

    const body = { event: 'job.failed', timestamp: '2025-01-15T10:30:02Z', data: { job_id: 'job_1' } };
    expect(await customer.received()).toEqual([body, body]);
    expect(await rejectedOf(customer)).toEqual([]);
  });

  it("follows a CloudEvent's extensions, whichever way it comes", async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const path = '/own?signature=a%2Bb';
    const extensions = { webhookurl: customer.receiver.origin + path, batchsize: 4, itemevents: true };
    const item = (id: string) =>
      cloudEvent(customer, id, { ...extensions, type: 'batch.item.completed', data: { job_id: id, batch_id: 'b_1' } });
    await produce(...MODES.map((mode) => withCloudEvents(mode, item(`kafka_${mode}`))));
    for (const mode of MODES) await post(mode, item(`http_${mode}`));

    const received = await customer.received();
    expect(received.find(({ event }) => event === 'batch.completed').data).toMatchObject({ completed_items: 4 });
    expect(customer.receiver.requests.map((request) => request.path)).toEqual(Array(5).fill(path));
  });

  it('answers a batch of CloudEvents like any array, and names the attribute that is wrong', async () => {
    const customer = await newCustomer(server);
    const wrong = cloudEvent(customer, 'job_2', { type: 'com.pdfrelay.job.started' });
    const headers = { 'content-type': 'application/cloudevents-batch+json' };
    const { body } = await server.post('/v1/messages', [cloudEvent(customer, 'job_1'), wrong], { headers });

    expect(body.data).toMatchObject([{ status: 'accepted' }, { status: 'rejected', errors: [{ field: 'type' }] }]);
    expect(await post('binary', wrong)).toMatchObject({ status: 400, body: { errors: [{ field: 'type' }] } });
  });

  it('lets publish --check judge an envelope as the server does', async () => {
    const customer = await newCustomer(server);
    const lines = [cloudEvent(customer, 'job_1'), cloudEvent(customer, 'job_2', { batchsize: 0 })];
    const { stderr } = await runCli(['publish', '--check'], { input: lines.join('\n') });

    expect(stderr).toBe('line 2: batchsize: must be a positive whole number\n');
    const padded = JSON.stringify(customer.job('job_1')).replace('{', `{${' '.repeat(300 * 1024)}`);
    expect((await runCli(['publish', '--check'], { input: padded })).stderr).toMatch(/^line 1: message: is too large/);
  });

  it('redrives a record with its headers, once a process knows where the account is', async () => {
    const customer = await newCustomer(server);
    const event = cloudEvent(customer, 'job_header');
    const { value, headers: { ce_accountid, ...headers } = {} } = withCloudEvents('binary', event);
    await produce({ value, headers: { ...headers, Tenant: ce_accountid } });
    const [rejected] = await server.list('/v1/rejected-messages?job_id=job_header');
    expect(rejected.reason).toMatch(/^accountid: is required.*the record's key$/);

    const { DATABASE_URL } = server.env;
    const api = await startServer({ env: { DATABASE_URL, ROLES: 'api', KAFKA_ACCOUNT_FROM: 'header:tenant' } });
    expect((await api.post(`/v1/rejected-messages/${rejected.id}/redrive`)).body.status).toBe('accepted');
    await api.stop();

    expect(await customer.received()).toMatchObject([{ event: 'job.failed', timestamp: '2025-01-15T10:30:02Z' }]);
    expect((await post('structured', event)).body.status).toBe('duplicate');
  });

  it.each(MODES)('sends a %s CloudEvent as it was corrected, and only once', async (mode) => {
    const [wrong, right] = [await newCustomer(server), await newCustomer(server)];
    await produce(withCloudEvents(mode, cloudEvent(wrong, 'job_1', { time: '1970-01-01T00:00:00Z', data: {} })));
    const [{ id }] = await rejectedOf(wrong);
    const env = { PDFRELAY_URL: server.url, PDFRELAY_API_KEY: server.env.ADMIN_API_KEY };
    const { stdout } = await runCli(['rejected', 'show', id, '--message'], { env });

    const edits = { accountid: right.id, time: '2025-02-02T00:00:00Z', data: { job_id: 'job_1' } };
    await server.post(`/v1/rejected-messages/${id}/redrive`, { message: { ...JSON.parse(stdout), ...edits } });
    await produce(withCloudEvents(mode, cloudEvent(right, 'job_1')));

    expect(await right.received()).toEqual([{ event: 'job.failed', timestamp: edits.time, data: edits.data }]);
    expect(await wrong.received()).toEqual([]);
  });

  it('takes a binary CloudEvent with no Content-Type, and nothing else without one', async () => {
    const customer = await newCustomer(server);
    const { headers: attributes, body } = HTTP.binary(cloudEvent(customer, 'job_1'));
    delete attributes['content-type'];
    // fetch adds no Content-Type to bytes.
    const send = (headers: object) =>
      fetch(`${server.url}/v1/messages`, {
        method: 'POST',
        headers: { ...headers, authorization: `Bearer ${server.env.ADMIN_API_KEY}` },
        body: Buffer.from(String(body)),
      });

    expect([(await send(attributes)).status, (await send({})).status]).toEqual([202, 415]);
    expect(await customer.receivedJobs()).toEqual(['job_1']);
  });

  it("passes over Connect's tombstone, and does not send a record's time that was never set", async () => {
    const customer = await newCustomer(server);
    await produce(
      { key: customer.id, value: '{"schema":null,"payload":null}' },
      { value: JSON.stringify(customer.job('job_1')), timestamp: '1736937002' },
    );

    expect(await rejectedOf(customer)).toEqual([]);
    expect((await customer.received())[0].timestamp).toMatch(/^20/);
  });

  it('redrives a corrected record with its key', async () => {
    const customer = await newCustomer(server);
    await produce({ key: customer.id, value: JSON.stringify({ data: { job: 'job_1' } }) });
    const [rejected] = await rejectedOf(customer);
    await server.post(`/v1/rejected-messages/${rejected.id}/redrive`, { message: { data: { job_id: 'job_1' } } });

    expect(await customer.receivedJobs()).toEqual(['job_1']);
    await expectCleanHistory(server);
  });
});
