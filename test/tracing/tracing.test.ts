import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  BIN,
  createTopic,
  newCustomer,
  runCli,
  scrape,
  startServer,
  temporaryFolder,
  waitFor,
  type Server,
  type Topic,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startCollector } from './collector.js';

function newTrace(flags = '01') {
  const [traceId, spanId] = [randomBytes(16).toString('hex'), randomBytes(8).toString('hex')];
  const headers = { traceparent: `00-${traceId}-${spanId}-${flags}` };
  return { traceId, spanId, headers };
}

describe.skipIf(lacks('postgres', 'kafka'))('with a collector, and sending in another process', () => {
  let collector: Awaited<ReturnType<typeof startCollector>>;
  let topic: Topic;
  let intake: Server;
  let sender: Server;

  beforeAll(async () => {
    [collector, topic] = await Promise.all([startCollector(), createTopic()]);
    intake = await startServer({ env: { ...collector.env, ...topic.env, ROLES: 'api,ingest' } });
    const env = { ROLES: 'dispatch', OTEL_SERVICE_NAME: 'sender', PROPAGATE_TRACE: 'true', RETRY_SCHEDULE: '200ms' };
    sender = await startServer({ env: { ...intake.env, ...env } });
  });

  it("puts a record's recording and each attempt in the producer's trace, with no payload or path", async () => {
    const customer = await newCustomer(intake, { endpoint: false, script: [503, 200] });
    await customer.addEndpoint('/private-path?token=private-token');
    const { traceId, spanId, headers } = newTrace();
    const value = JSON.stringify(customer.job('job_1', {}, { filename: 'private-name.pdf' }));
    await topic.produceRecords([{ value, headers }]);

    const spans = await collector.waitForSpans(traceId, 3);
    await customer.received();
    const [delivery] = await customer.deliveries();
    const recording = spans.find(({ name }) => name === 'record message');
    const attempts = spans.filter(({ name }) => name === 'send webhook');
    expect(recording).toMatchObject({
      service: 'pdfrelay-webhooks',
      parentSpanId: spanId,
      fields: {
        'pdfrelay.message_id': delivery.message_id,
        'pdfrelay.outcome': 'accepted',
        'messaging.destination.name': topic.name,
        'messaging.kafka.offset': 0,
      },
    });
    const attempt = { service: 'sender', parentSpanId: recording?.spanId };
    expect(attempts).toMatchObject([
      { ...attempt, failed: true, fields: { 'pdfrelay.attempt': 1, 'http.response.status_code': 503 } },
      { ...attempt, failed: false, fields: { 'pdfrelay.attempt': 2, 'pdfrelay.delivery_id': delivery.id } },
    ]);
    expect(customer.receiver.requests.map((request) => request.headers.traceparent)).toEqual(
      attempts.map((span) => `00-${traceId}-${span.spanId}-01`),
    );
    expect(delivery.trace_id).toBe(traceId);
    await waitFor(() => sender.logs.filter((line) => line.trace_id === traceId).length === 2);
    expect(collector.receiver.requests.map(({ body }) => body).join()).not.toContain('private-');
    expect(new Set(collector.receiver.requests.map(({ path }) => path))).toEqual(new Set(['/v1/traces']));
  });

  it("keeps a resent message and a completed batch in the request's trace", async () => {
    const customer = await newCustomer(intake, { endpoint: false });
    const { traceId, headers } = newTrace();
    const skipped = await intake.post('/v1/messages', customer.job('job_1'), { headers });
    const endpoint_id = await customer.addEndpoint();
    await intake.post(`${customer.path}/messages/${skipped.body.id}/resend`, { endpoint_id });
    await intake.post('/v1/messages', customer.job('job_2', { batch_size: 1 }, { batch_id: 'b' }), { headers });

    const events = (await customer.received()).map(({ event }) => event);
    expect(events).toContain('batch.completed');
    expect((await customer.deliveries()).map(({ trace_id }) => trace_id)).toEqual(events.map(() => traceId));
    expect((await runCli(['audit', 'verify'], { env: intake.env })).code).toBe(0);
  });

  it('begins a new trace for a malformed traceparent, and exports nothing of one that is not sampled', async () => {
    const customer = await newCustomer(intake);
    const unsampled = newTrace('00');
    await intake.post('/v1/messages', customer.job('job_1'), unsampled);
    await customer.received();
    await intake.post('/v1/messages', customer.job('job_2'), { headers: { traceparent: 'nonsense' } });

    const [fresh, quiet] = await customer.deliveries();
    const spans = await collector.waitForSpans(fresh.trace_id, 2);
    expect(spans.find(({ name }) => name === 'record message')).toMatchObject({ parentSpanId: undefined });
    expect(quiet.trace_id).toBe(unsampled.traceId);
    expect(collector.spansOf(unsampled.traceId)).toEqual([]);
  });

  it("leaves an endpoint's own traceparent header as it is", async () => {
    const customer = await newCustomer(intake, { endpoint: false });
    await customer.addEndpoint('/hook', { headers: { Traceparent: 'theirs' } });
    await intake.post('/v1/messages', customer.job('job_1'), newTrace());

    expect((await customer.receiver.waitFor(1))[0]?.headers.traceparent).toBe('theirs');
  });

  it('delivers while the collector refuses, and says so in the log and a metric', async () => {
    collector.receiver.respond(401);
    const customer = await newCustomer(intake);
    await intake.post('/v1/messages', customer.job('job_1'));

    expect(await customer.receivedJobs()).toEqual(['job_1']);
    const line = await waitFor(() => intake.logs.find(({ msg }) => msg === 'spans are not exported'));
    expect(line.cause).toContain('Unauthorized');
    expect((await scrape(intake)).tracing_problems_total).toBeGreaterThan(0);
  });
});

it('sends its last spans at a stop, as protobuf by default, and tells receivers nothing unasked', async () => {
  const { receiver } = await startCollector();
  const server = await startServer({ env: { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.origin } });
  const customer = await newCustomer(server);
  const { traceId, headers } = newTrace();
  await server.post('/v1/messages', customer.job('job_1'), { headers });
  const [request] = await customer.receiver.waitFor(1);

  expect((await server.stop()).code).toBe(0);
  expect(request?.headers.traceparent).toBeUndefined();
  expect(receiver.requests[0]?.headers['content-type']).toBe('application/x-protobuf');
  const exported = Buffer.concat(receiver.requests.map(({ body }) => body));
  for (const part of [Buffer.from(traceId, 'hex'), 'record message', 'send webhook']) {
    expect(exported.includes(part)).toBe(true);
  }
});

it.each([
  ['stores no trace when nothing is set', undefined],
  ["passes the producer's context on with PROPAGATE_TRACE alone", 'true'],
])('%s, and never loads the SDK', async (_name, PROPAGATE_TRACE) => {
  const listModules = join(temporaryFolder('modules'), 'list.cjs');
  writeFileSync(listModules, `process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')));`);
  const server = await startServer({
    env: { PROPAGATE_TRACE, NODE_OPTIONS: `--require ${listModules}` },
    command: BIN,
  });
  const customer = await newCustomer(server);
  const { traceId, headers } = newTrace();
  await server.post('/v1/messages', customer.job('job_1'), { headers });

  const [request] = await customer.receiver.waitFor(1);
  expect(request?.headers.traceparent).toBe(PROPAGATE_TRACE && headers.traceparent);
  expect(await customer.deliveries()).toMatchObject([{ trace_id: PROPAGATE_TRACE ? traceId : null }]);
  const { stderr } = await server.stop();
  expect(stderr).toContain('node_modules/fastify/');
  expect(stderr).not.toContain('@opentelemetry/sdk');
});
