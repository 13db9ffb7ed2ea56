import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  createDatabase,
  createTopic,
  newCustomer,
  programPath,
  run,
  runCli,
  runKafkaTool,
  startServer,
  temporaryFolder,
  TEST_ENV,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';

describe.skipIf(lacks('postgres', 'kafka', 'own-kafka', 'pg_dump', 'pg_restore'))('a backup', () => {
  it('restored as the manual says, takes in again what came after it, and only that', async () => {
    const [topic, lost, restored] = [await createTopic(), await createDatabase(), await createDatabase()];
    const backup = join(temporaryFolder('backup'), 'dump');
    const wellBefore = new Date(Date.now() - 60_000).toISOString();
    const first = await startServer({ env: { ...topic.env, DATABASE_URL: lost.url } });
    const customer = await newCustomer(first);
    const deliver = async (jobId: string) => {
      await topic.produce([customer.job(jobId)]);
      await topic.consumed();
      await customer.received();
    };
    await deliver('job_before');
    await run(programPath('pg_dump'), ['--format=custom', '--file', backup, lost.url]);
    await deliver('job_after');
    await first.stop();

    await run(programPath('pg_restore'), ['--exit-on-error', '--dbname', restored.url, backup]);
    const verified = await runCli(['audit', 'verify'], { env: { ...TEST_ENV, DATABASE_URL: restored.url } });
    expect(verified.code, verified.stdout + verified.stderr).toBe(0);
    await runKafkaTool('org.apache.kafka.tools.consumer.group.ConsumerGroupCommand', [
      ...['--bootstrap-server', topic.brokers, '--group', topic.groupId],
      ...['--all-topics', '--reset-offsets', '--to-datetime', wellBefore, '--execute'],
    ]);
    expect(await topic.committed()).toBe(0);
    customer.api = await startServer({ env: { ...topic.env, DATABASE_URL: restored.url } });
    await topic.consumed();

    expect(await customer.receivedJobs()).toEqual(['job_after', 'job_after', 'job_before']);
    expect(await customer.deliveries()).toHaveLength(2);
  });
});
