import { describe, expect, it } from 'vitest';
import { createTopic, startServer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

describe.skipIf(lacks('kafka'))('a rejected record', () => {
  it('is found by its job or its batch, once', async () => {
    const topic = await createTopic();
    const server = await startServer({ env: topic.env });
    const invalid = (data: object) => ({ event: 'batch.completed', account_id: 'acct_1', timestamp: 1, data });
    await topic.produce([invalid({ batch_id: 'batch_1' }), invalid({ job_id: 'twin', batch_id: 'twin' })]);
    await topic.consumed();
    const rejected = async (query: string) => (await server.get(`/v1/messages?${query}`)).body.rejected;

    const ofBatch = [{ job_id: null, batch_id: 'batch_1', reason: expect.stringContaining('timestamp') }];
    expect(await rejected('q=batch_1')).toMatchObject(ofBatch);
    expect(await rejected('batch_id=batch_1')).toMatchObject(ofBatch);
    expect(await server.list('/v1/rejected-messages?batch_id=batch_1')).toMatchObject(ofBatch);
    expect(await rejected('q=twin')).toMatchObject([{ job_id: 'twin' }]);
    expect(await rejected('q=other')).toBeUndefined();
  });
});
