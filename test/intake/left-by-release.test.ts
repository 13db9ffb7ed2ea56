import { expect, it } from 'vitest';
import { createTopic, newCustomer, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { FORMAT_2, releasedCommand } from '../harness/released.js';
import { expectCleanHistory } from './history-is-clean.js';

const RECORDS = '/v1/rejected-messages';

it.skipIf(lacks('kafka', 'postgres', 'git'))(
  'goes on from the batches and rejected records that the released program left',
  { timeout: 240_000 },
  async () => {
    const topic = await createTopic();
    const old = await startServer({ env: topic.env, command: await releasedCommand(FORMAT_2) });
    const [open, closed] = [await newCustomer(old), await newCustomer(old)];
    const item = (customer: typeof open, job: string, status: string, fields = {}) =>
      customer.job(job, { event: 'batch.item.completed', batch_size: 2, ...fields }, { batch_id: 'b', status });
    const published = [item(open, 'job_1', 'failed'), open.job('job_2', { ID: 'own' })];
    await old.post('/v1/messages', [...published, item(closed, 'job_1', 'completed')]);
    await topic.produce([closed.job('kept', {}, { ann: 2 ** 60 }), open.job('moved', { timestamp: 'soon' })]);
    await topic.consumed();
    const [moved] = await old.list(`${RECORDS}?job_id=moved`);
    await old.post(`${RECORDS}/${moved.id}/redrive`, { message: closed.job('moved') });
    await old.delete(closed.path);
    await old.stop();
    // As a minute later, when the closing has ended.
    await old.query('DELETE FROM closings');

    const server = await startServer({ env: { DATABASE_URL: old.env.DATABASE_URL } });
    const records = () => server.list(`${RECORDS}?raw=false&account_id=${closed.id}`);
    await waitFor(async () => (await records()).every(({ kept }) => kept === 'erased'));
    expect((await records()).sort((a, b) => a.offset - b.offset)).toMatchObject([
      { status: 'dismissed', reason: expect.stringMatching(/^a number in data/) },
      { status: 'redriven' },
    ]);
    expect(await server.list('/v1/batches')).toMatchObject([{ account_id: open.id }]);

    const again = [...published, item(open, 'job_1', 'failed', { event: 'job.failed' })];
    const { body } = await server.post('/v1/messages', again);
    expect(body.data.map(({ status }) => status)).toEqual(['duplicate', 'duplicate', 'accepted']);
    expect((await server.get(`${open.path}/batches/b`)).body).toMatchObject({ completed_items: 0, failed_items: 1 });
    await expectCleanHistory(server);
  },
);
