import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Child, newCustomer, startServer, Topic, withAdmin } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { expectCleanHistory } from './history-is-clean.js';

const NEXT_BLOCK = '--- next block';

function blocksOfRunbook(): string[] {
  const section = /^#+ A producer's bad deploy$([^]*?)(?=^#+ |(?![^]))/m.exec(readFileSync('docs/runbook.md', 'utf8'));
  return [...(section?.[1] ?? '').matchAll(/```sh\n([^]*?)```/g)].map(([, block = '']) => block);
}

it.skipIf(lacks('kafka', 'postgres', 'curl', 'jq'))("the runbook repairs a producer's bad deploy", async () => {
  // The records have no `event`, so the topic's name must give it. It may be there from another run, and is left.
  const topic = new Topic('job.completed');
  await withAdmin((admin) => admin.createTopics({ topics: [{ topic: topic.name }], waitForLeaders: false }));
  const server = await startServer({ env: { ...topic.env, KAFKA_IGNORE_BEFORE: new Date().toISOString() } });
  const customer = await newCustomer(server);
  const item = (batch_id: string, job_id: string, timestamp = '2025-01-15T10:30:02') => ({
    account_id: customer.id,
    timestamp,
    batch_size: 2,
    data: { batch_id, job_id, error: `It's "naïve" \\ $HOME\n` },
  });
  await topic.produce([
    item('saved', 'job_1', '2025-01-15T10:00:00Z'),
    item('stuck', 'job_2', '2025-01-15T10:00:00Z'),
    'older',
  ]);
  await topic.consumed();
  const [older] = await server.list('/v1/rejected-messages');
  const since = new Date(Date.parse(older.created_at) + 1).toISOString();
  const single = { ...item('', 'job_5'), batch_size: null };
  const publishedAgain = { ...single, timestamp: '2025-01-15T10:30:02Z' };
  await topic.produce([
    item('saved', 'job_3'),
    JSON.stringify(item('stuck', 'job_4')).slice(0, 50),
    single,
    publishedAgain,
  ]);
  await topic.consumed();

  const { PATH } = process.env;
  const given = { URL: server.url, KEY: server.adminKey, TOPIC: topic.name, SINCE: since };
  const env = { PATH, ...given, ACCOUNT: customer.id, BATCH: 'stuck' };
  const script = blocksOfRunbook().join(`echo '${NEXT_BLOCK}'\n`);
  const { code, stdout, stderr } = await new Child('bash', ['--norc', '-e', '-o', 'pipefail', '-c', script], { env })
    .exited;
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  const [reasons, redriven, wouldDismiss, dismissed, batches, completed] = stdout
    .split(NEXT_BLOCK)
    .map((s) => s.trim());

  expect(reasons).toMatch(/^1 message: is not valid JSON.*\n +2 timestamp: /);
  expect(redriven?.match(/(?<="status":")\w+/g)?.sort()).toEqual(['accepted', 'duplicate', 'rejected']);
  expect([wouldDismiss, dismissed].map((line) => JSON.parse(line))).toEqual([
    { count: 1, as_of: expect.any(String) },
    { count: 1 },
  ]);
  expect(batches).toMatch(new RegExp(`^${customer.id}\tstuck\t1\t2\t\\S+$`));
  expect(completed).toContain('"accepted"');

  const received = await customer.received();
  const ofType = (type: string) => received.filter(({ event }) => event === type);
  expect(
    ofType('job.completed')
      .map(({ data }) => data.job_id)
      .sort(),
  ).toEqual(['job_1', 'job_2', 'job_3', 'job_5']);
  expect(received).toContainEqual({
    event: 'job.completed',
    timestamp: '2025-01-15T10:30:02Z',
    data: item('saved', 'job_3').data,
  });
  expect(
    ofType('batch.completed')
      .map(({ data }) => [data.batch_id, data.completed_items])
      .sort(),
  ).toEqual([
    ['saved', 2],
    ['stuck', 1],
  ]);
  expect(await server.list('/v1/rejected-messages?status=open')).toEqual([older]);
  await expectCleanHistory(server);
});
