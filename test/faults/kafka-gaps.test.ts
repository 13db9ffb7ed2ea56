import { describe, it } from 'vitest';
import {
  connect,
  createTopic,
  runCli,
  scrape,
  waitFor,
  withAdmin,
  type Customer,
  type Server,
  type Topic,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { blockedBackends, logged, setScene } from './scene.js';

const LOSS = 'Kafka records may have been lost before they were read';

const jobs = (name: string, count: number): string[] => Array.from({ length: count }, (_, i) => `${name}_${i + 10}`);

function produce(topic: Topic, customer: Customer, jobIds: string[], partition = 0): Promise<void> {
  return topic.produceRecords(jobIds.map((id) => ({ partition, value: JSON.stringify(customer.job(id)) })));
}

async function gaps(server: Server): Promise<any[]> {
  return (await server.list('/v1/audit/events?type=IntakeGapDetected')).map(({ data }) => data);
}

function positionSaved(server: Server, offset: number): Promise<unknown> {
  return waitFor(async () => (await server.query('SELECT FROM kafka_positions WHERE next_offset = $1', [offset]))[0]);
}

describe.skipIf(lacks('postgres', 'kafka')).concurrent('records that Kafka drops before they are read', () => {
  it('a topic made again under two processes is read from its start, with one gap each time', async ({ expect }) => {
    const topic = await createTopic();
    const { server, customer, startAnother } = await setScene(topic.env);
    const other = await startAnother({ ROLES: 'ingest' });
    await logged(other, 'consuming from Kafka');
    await produce(topic, customer, jobs('a', 20));
    await positionSaved(server, 20);

    // Paused, they see no moment without the topic, and their old offset is a valid one in the new topic.
    [server, other].forEach((process) => process.signal('SIGSTOP'));
    await topic.recreate();
    await produce(topic, customer, jobs('b', 30));
    [server, other].forEach((process) => process.signal('SIGCONT'));
    await customer.receiver.waitFor(50);
    await positionSaved(server, 30);
    await topic.recreate();
    await produce(topic, customer, jobs('c', 5));
    await customer.receiver.waitFor(55);

    expect(await customer.receivedJobs()).toEqual([...jobs('a', 20), ...jobs('b', 30), ...jobs('c', 5)]);
    const gap = { group_id: topic.groupId, topic: topic.name, partition: 0, reason: 'topic_recreated' };
    expect(await gaps(server)).toEqual([
      { ...gap, from_offset: '20', to_offset: null, resumed_at_offset: '0' },
      { ...gap, from_offset: '30', to_offset: null, resumed_at_offset: '0' },
    ]);
    expect([...server.logs, ...other.logs].filter(({ msg }) => msg === LOSS)).toMatchObject([gap, gap]);
  });

  it('while no process runs, they are on record with their offsets after the next start', async ({ expect }) => {
    const [trimmed, expired, remade] = [await createTopic(), await createTopic(), await createTopic({ partitions: 2 })];
    const topics = [trimmed, expired, remade];
    const { groupId } = trimmed;
    const env = { ...trimmed.env, KAFKA_TOPICS: topics.map(({ name }) => name).join() };
    await trimmed.produce(['deleted before the group first came']);
    await trimmed.deleteRecords();
    const { server, customer, startAnother } = await setScene(env);
    await produce(trimmed, customer, jobs('a', 2));
    await produce(remade, customer, jobs('b', 2));
    await customer.receiver.waitFor(4);
    await server.stop();

    await produce(trimmed, customer, jobs('c', 6));
    await trimmed.deleteRecords(7);
    // The group has no offset for this one, as when Kafka has let it expire.
    await produce(expired, customer, jobs('d', 3));
    await expired.deleteRecords();
    await remade.recreate({ partitions: 1 });
    await produce(remade, customer, jobs('e', 3));
    // A process that had not yet noticed may have committed an offset of the old topic.
    const partitions = [{ partition: 0, offset: '2' }];
    await withAdmin((admin) => admin.setOffsets({ groupId, topic: remade.name, partitions }));
    const next = (customer.api = await startAnother());
    await customer.receiver.waitFor(9);

    expect(await customer.receivedJobs()).toEqual([...jobs('a', 2), ...jobs('b', 2), 'c_14', 'c_15', ...jobs('e', 3)]);
    const found = await gaps(next);
    const of = ({ name }: Topic) =>
      found.filter(({ topic }) => topic === name).sort((a, b) => a.partition - b.partition);
    expect(topics.map(of)).toMatchObject([
      [{ partition: 0, reason: 'records_deleted', from_offset: '3', to_offset: '6', resumed_at_offset: '7' }],
      [{ partition: 0, reason: 'records_deleted', from_offset: '0', to_offset: '2', resumed_at_offset: '3' }],
      [
        { partition: 0, reason: 'topic_recreated', from_offset: '2', resumed_at_offset: '0' },
        { partition: 1, reason: 'topic_recreated', from_offset: '0', resumed_at_offset: null },
      ],
    ]);
    const samples = await scrape(next);
    expect(samples).toMatchObject({
      'intake_gaps_total{reason="records_deleted"}': 2,
      'intake_gaps_total{reason="log_truncated"}': 0,
    });
    expect(Object.keys(samples)).toContainEqual(expect.stringContaining('intake_gap_age_seconds{reason='));

    await next.stop();
    const last = await startAnother();
    await produce(expired, customer, ['f']);
    await customer.receiver.waitFor(10);
    expect(await gaps(last)).toEqual(found);
    expect(await runCli(['audit', 'verify'], { env: last.env })).toMatchObject({ code: 0 });
  });

  it('while the database holds intake up, only those that were not yet fetched are a gap', async ({ expect }) => {
    const topic = await createTopic();
    const { database, server, customer } = await setScene(topic.env);
    await positionSaved(server, 0);
    const blocker = await connect(database.url);
    await blocker.query('BEGIN; LOCK messages IN SHARE MODE');
    await produce(topic, customer, jobs('a', 2));
    await blockedBackends(database);

    await produce(topic, customer, jobs('b', 4));
    await topic.deleteRecords(5);
    await blocker.query('ROLLBACK');
    await topic.consumed();

    expect(await customer.receivedJobs()).toEqual(['a_10', 'a_11', 'b_13']);
    expect(await gaps(server)).toMatchObject([{ reason: 'records_deleted', from_offset: '2', to_offset: '4' }]);
  });

  it("a log that ends before the group's offset is read again from its start", async ({ expect }) => {
    const topic = await createTopic();
    const partitions = [{ partition: 0, offset: '9' }];
    await withAdmin((admin) => admin.setOffsets({ groupId: topic.groupId, topic: topic.name, partitions }));
    const { server, customer } = await setScene(topic.env);

    await produce(topic, customer, jobs('a', 2));
    await customer.receiver.waitFor(2);

    expect(await gaps(server)).toMatchObject([{ reason: 'log_truncated', from_offset: '9', resumed_at_offset: '0' }]);
  });
});
