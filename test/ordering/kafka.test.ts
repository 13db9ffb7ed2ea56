import { describe, expect, test } from 'vitest';
import { createTopic, startServer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { newLine } from './line.js';

describe.skipIf(lacks('kafka'))('the records of one Kafka partition', () => {
  test('reach an ordered endpoint in the order of their offsets, and a blocked line holds none of them up', async () => {
    const topic = await createTopic();
    const { customer, receiver } = await newLine(await startServer({ env: topic.env }), ['hang', 200]);
    const messages: any[] = Array.from({ length: 150 }, () => customer.message());
    for (const [from, to] of [
      [0, 120],
      [120, 121],
      [121, 150],
    ])
      await topic.produce(messages.slice(from, to));
    await topic.consumed();

    (await receiver.waitFor(1))[0].answer(200);
    const requests = await receiver.waitFor(messages.length);
    expect(requests.map(({ json }) => json.data.job_id)).toEqual(messages.map(({ data }) => data.job_id));
  });
});
