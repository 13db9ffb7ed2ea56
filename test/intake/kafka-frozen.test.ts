import { expect, it } from 'vitest';
import { createTopic, freePort, newCustomer, startKafka, startProxy, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

it.skipIf(lacks('own-kafka'))(
  'a link to Kafka that freezes shows in readiness, heals, and does not hold up a stop',
  async () => {
    const port = await freePort();
    const proxy = await startProxy(port);
    const kafka = await startKafka({
      port,
      properties: { 'advertised.listeners': `PLAINTEXT://127.0.0.1:${proxy.port}` },
    });
    const topic = await createTopic({ brokers: kafka.brokers });
    const server = await startServer({ env: topic.env });
    const customer = await newCustomer(server);
    const kafkaIs = (state: string) =>
      waitFor(async () => (await server.get('/health/ready')).body.checks.kafka === state);
    await kafkaIs('up');

    proxy.freeze();
    await kafkaIs('down');
    proxy.restore();
    await topic.produce([customer.job('job_1')]);
    await topic.consumed();
    await kafkaIs('up');

    expect(await customer.receivedJobs()).toEqual(['job_1']);
    proxy.freeze();
    expect((await server.stop()).code).toBe(0);
  },
);
