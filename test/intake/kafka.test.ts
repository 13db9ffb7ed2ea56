import { beforeAll, describe, expect, it } from 'vitest';
import { cleanUpAfterEachTest } from '../harness/each-test.js';
import {
  connect,
  createMigratedDatabase,
  createTopic,
  freePort,
  deliversOne,
  newCustomer,
  runKafkaTool,
  scrape,
  startProxy,
  startServer,
  Topic,
  waitFor,
  waitingFor,
  withAdmin,
  type Server,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';

cleanUpAfterEachTest();

describe.skipIf(lacks('kafka'))('records on Kafka', () => {
  let topic: Topic;
  let server: Server;
  beforeAll(async () => {
    topic = await createTopic();
    server = await startServer({ env: topic.env });
    // An old record that was there first would hold the topic back.
    await waitFor(() => server.logs.some(({ msg }) => msg === 'consuming from Kafka'));
  });

  it('become a delivery whose history names Kafka as the actor, with the time of the record', async () => {
    const customer = await newCustomer(server);
    const timestamp = String(Date.parse('2025-01-15T10:30:02.900Z'));

    await topic.produceRecords([{ value: JSON.stringify(customer.job('job_1')), timestamp }]);
    await topic.consumed();

    expect(await customer.received()).toEqual([
      { event: 'job.completed', timestamp: '2025-01-15T10:30:02Z', data: { job_id: 'job_1' } },
    ]);
    const [delivery] = await customer.deliveries();
    expect(await server.list(`/v1/audit/events?stream=${delivery.id}`)).toMatchObject([
      { type: 'DeliveryRequested', actor: 'kafka' },
      { type: 'AttemptSucceeded', actor: 'system' },
    ]);
  });

  it('give one delivery when the same message comes twice, and again over HTTP', async () => {
    const customer = await newCustomer(server);

    await topic.produce([customer.job('job_1'), customer.job('job_1')]);
    await topic.consumed();

    expect((await server.post('/v1/messages', customer.job('job_1'))).body.status).toBe('duplicate');
    expect(await customer.receivedJobs()).toEqual(['job_1']);
  });

  it('keep NUL and lone surrogates in free fields, and may have a byte order mark', async () => {
    const customer = await newCustomer(server);
    const odd = { nul: '\0', half: '\ud800' };

    await topic.produce([
      customer.job('job_1', {}, odd),
      `\ufeff${JSON.stringify(customer.job('job_2'), null, 2)}\r\n`,
    ]);
    await topic.consumed();

    expect(await customer.receivedJobs()).toEqual(['job_1', 'job_2']);
    expect((await customer.received()).map(({ data }) => data)).toContainEqual({ job_id: 'job_1', ...odd });
  });

  it.skipIf(lacks('own-kafka'))("are read in every codec of Kafka's own console producer", async () => {
    const customer = await newCustomer(server);
    const codecs = ['none', 'gzip', 'snappy', 'lz4', 'zstd'];
    // Each batch is several blocks of its codec long.
    const messages = (codec: string) =>
      Array.from({ length: 20 }, (_, i) => customer.job(`${codec}_${i}`, {}, { text: `${codec} é ${i} `.repeat(900) }));

    for (const codec of codecs) {
      const args = ['--bootstrap-server', topic.brokers, '--topic', topic.name, '--compression-codec', codec];
      const input = messages(codec)
        .map((message) => `${JSON.stringify(message).replaceAll('é', '\\u00e9')}\n`)
        .join('');
      await runKafkaTool('org.apache.kafka.tools.ConsoleProducer', [...args, '--batch-size', '500000'], { input });
    }
    await topic.consumed();

    const byJob = (list: any[]) => new Map(list.map(({ data }) => [data.job_id, data.text]));
    expect(byJob(await customer.received())).toEqual(byJob(codecs.flatMap(messages)));
  });
});

describe.skipIf(lacks('kafka'))('a bad record', () => {
  it('is set aside once with its cause, and the records behind it are delivered', async () => {
    const topic = await createTopic();
    const server = await startServer({ env: topic.env });
    const customer = await newCustomer(server);
    const notUtf8 = Buffer.from(JSON.stringify(customer.job('job_\xff')), 'latin1');
    const bad: [value: unknown, cause: RegExp][] = [
      ['{', /JSON/],
      ['null', /object/],
      ['[]', /object/],
      ['', /JSON|empty/],
      [notUtf8, /UTF-8/],
      [customer.job('job_no_event', { event: undefined }), /event/],
      [customer.job('job_large', { ignored: 'x'.repeat(300_000) }), /256 KiB/],
      [customer.job('job_\0'), /data\.job_id/],
      [customer.job('job_old', { timestamp: '0000-01-01T00:00:00Z' }), /timestamp/],
      [customer.job('job_key', {}, { '\0\ud800': 2 ** 53 }), /^data.*rounded/],
    ];

    await topic.produce([...bad.map(([value]) => value), null, customer.job('job_good')]);
    await topic.consumed();

    const rejected = (await server.list('/v1/rejected-messages')).sort((a, b) => a.offset - b.offset);
    expect(rejected.map(({ reason }) => reason)).toEqual(bad.map(([, cause]) => expect.stringMatching(cause)));
    expect(rejected.map(({ offset }) => Number(offset))).toEqual(bad.map((_, offset) => offset));
    expect(rejected[4]).toMatchObject({ topic: topic.name, partition: 0, raw: notUtf8.toString('base64') });
    expect(rejected[5]).toMatchObject({ account_id: customer.id, job_id: 'job_no_event' });
    expect(Buffer.from(rejected[6].raw, 'base64')).toHaveLength(256 * 1024);
    expect(await customer.receivedJobs()).toEqual(['job_good']);

    const history = await server.list('/v1/audit/events');
    expect((await server.stop()).code).toBe(0);
    await topic.rewind();
    customer.api = await startServer({ env: server.env });
    await topic.consumed();

    expect(await customer.api.list('/v1/rejected-messages')).toHaveLength(bad.length);
    expect(await customer.api.list('/v1/audit/events')).toEqual(history);
  });
});

describe.skipIf(lacks('kafka'))('topics', () => {
  it('are picked up when they appear, while the others flow', async () => {
    const [early, late] = [await createTopic(), new Topic()];
    const server = await startServer({ env: { ...early.env, KAFKA_TOPICS: `${late.name},${early.name}` } });
    const customer = await newCustomer(server);

    await early.produce([customer.job('job_early')]);
    await customer.receiver.waitFor(1);
    expect((await server.get('/health/ready')).body.checks.kafka).toBe('up');
    expect((await scrape(server))[`kafka_topic_unreadable{topic="${late.name}",reason="missing"}`]).toBe(1);
    await (await late.create({ partitions: 2 })).produce([customer.job('job_late')]);
    await customer.receiver.waitFor(2);

    expect(await customer.receivedJobs()).toEqual(['job_early', 'job_late']);
  });

  it('named after an event type supply it, unless the message or its CloudEvent has its own', async () => {
    // The name is fixed, so the topic may be there from another run, and is left for the next.
    const topic = new Topic('job.failed');
    await withAdmin((admin) => admin.createTopics({ topics: [{ topic: topic.name }], waitForLeaders: false }));
    const since = new Date().toISOString();
    const server = await startServer({ env: { ...topic.env, KAFKA_TOPICS: undefined, KAFKA_IGNORE_BEFORE: since } });
    const customer = await newCustomer(server);

    await topic.produceRecords([{ value: JSON.stringify(customer.job('job_ignored')), timestamp: '1000' }]);
    await topic.produce([customer.job('job_bare', { event: undefined }), customer.job('job_typed')]);
    const value = JSON.stringify(customer.job('job_cloud', { event: undefined }));
    await topic.produceRecords([{ value, headers: { ce_specversion: '1.0', ce_type: 'com.pdfrelay.job.completed' } }]);
    await topic.consumed();

    expect((await customer.received()).map(({ event, data }) => `${data.job_id} ${event}`).sort()).toEqual([
      'job_bare job.failed',
      'job_cloud job.completed',
      'job_typed job.completed',
    ]);
  });
});

describe.skipIf(lacks('kafka', 'postgres'))('while the database', () => {
  it("is down for a group's very first records, no offset moves and nothing is set aside", async () => {
    const [topic, database] = [await createTopic(), await createMigratedDatabase()];
    const proxy = await startProxy(database.url);
    const server = await startServer({ env: { ...topic.env, DATABASE_URL: proxy.through(database.url) } });
    const customer = await newCustomer(server);

    proxy.refuse();
    await topic.produce([customer.job('job_1'), '{', customer.job('job_2')]);
    await waitFor(() => server.logs.some(({ msg }) => msg === 'Kafka intake waits'));
    expect(await topic.committed()).toBe(0);
    proxy.restore();
    await topic.consumed();

    expect(await customer.receivedJobs()).toEqual(['job_1', 'job_2']);
    expect(await server.list('/v1/rejected-messages')).toMatchObject([{ raw: btoa('{') }]);
  });

  it('holds a record up and the server is killed, the next server delivers it', async () => {
    const [topic, database] = [await createTopic(), await createMigratedDatabase()];
    const first = await startServer({ env: { ...topic.env, DATABASE_URL: database.url } });
    const customer = await newCustomer(first);
    const blocker = await connect(database.url);
    await blocker.query('BEGIN; LOCK events IN EXCLUSIVE MODE');

    await topic.produce([customer.job('job_1')]);
    await waitFor(() => waitingFor(blocker));
    await first.stop('SIGKILL');
    expect(await topic.committed()).toBe(0);
    await blocker.query('ROLLBACK');
    customer.api = await startServer({ env: first.env });
    await topic.consumed();

    expect(await customer.receivedJobs()).toEqual(['job_1']);
  });
});

describe('with Kafka out of reach', () => {
  it.each(['refusing', 'silent'])('and %s, the server starts, delivers, says so, and stops', async (how) => {
    const nobody = await freePort();
    const proxy = await startProxy(nobody);
    proxy.freeze();
    const server = await startServer({ env: { KAFKA_BROKERS: `127.0.0.1:${how === 'silent' ? proxy.port : nobody}` } });

    await deliversOne(server);
    const ready = await server.get('/health/ready');

    expect(ready).toMatchObject({ status: 200, body: { status: 'ok', checks: { database: 'up', kafka: 'down' } } });
    expect((await scrape(server))['dependency_up{part="kafka"}']).toBe(0);
    expect((await server.stop()).code).toBe(0);
  });

  it.skipIf(lacks('postgres'))(
    'a process without the api role is not ready, and the log names each broker',
    async () => {
      const brokers = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
      const server = await startServer({ env: { KAFKA_BROKERS: brokers.join(), ROLES: 'ingest,dispatch' } });

      await waitFor(() => server.logs.some(({ cause }) => brokers.every((broker) => cause?.includes(broker))));

      expect(await server.get('/health/ready')).toMatchObject({
        status: 503,
        body: { status: 'unavailable', checks: { database: 'up', kafka: 'down' } },
      });
    },
  );
});
