import { describe, it } from 'vitest';
import { connect, createTopic, startKafka, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { blockedBackends, logged, publish, readinessBecomes, setScene } from './scene.js';

describe.skipIf(lacks('postgres', 'kafka', 'own-kafka')).concurrent('trouble around Kafka', () => {
  it('a broker that dies shows in readiness, stops no sending, and is consumed from again', async ({ expect }) => {
    const kafka = await startKafka();
    const topic = await createTopic({ brokers: kafka.brokers });
    const { server, customer } = await setScene(topic.env);
    await topic.produce([customer.job('job_before')]);
    await topic.consumed();

    await kafka.stop('SIGKILL');
    expect(await readinessBecomes(server, { kafka: 'down', database: 'up' })).toBe(200);
    await publish(customer, 'job_meanwhile');
    expect(await customer.receivedJobs()).toEqual(['job_before', 'job_meanwhile']);

    await kafka.start();
    await topic.produce([customer.job('job_later')]);
    await topic.consumed(120_000);
    expect(await readinessBecomes(server, { kafka: 'up' })).toBe(200);
    expect(await customer.receivedJobs()).toEqual(['job_before', 'job_later', 'job_meanwhile']);
  });

  it("inserts that stall for longer than Kafka's session timeout give no second delivery", async ({ expect }) => {
    const topic = await createTopic({ partitions: 2 });
    const { database, server, customer, startAnother } = await setScene(topic.env);
    await logged(server, 'consuming from Kafka');
    const blocker = await connect(database.url);
    await blocker.query('BEGIN; LOCK messages IN SHARE MODE');
    const jobs = ['job_1', 'job_2', 'job_3', 'job_4'];
    await topic.produce(jobs.map((jobId) => customer.job(jobId)));
    await blockedBackends(database);
    const stalledAt = Date.now();

    // A second member joins in mid-stall, so that the same records are handed out again.
    await startAnother();
    await waitFor(() => Date.now() > stalledAt + 13_000, { what: 'the session timeout to pass' });
    expect(await topic.committed()).toBe(0);
    await blocker.query('ROLLBACK');
    await topic.consumed();

    expect(await customer.receivedJobs()).toEqual(jobs);
  });
});
