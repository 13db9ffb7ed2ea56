import { expect, it } from 'vitest';
import { createTopic, newCustomer, startServer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { FORMAT_1, releasedCommand } from '../harness/released.js';
import { expectCleanHistory } from './history-is-clean.js';
import { refuseJobs } from './refuse-jobs.js';

it.skipIf(lacks('kafka', 'postgres', 'git'))(
  'redrives the records that the released program set aside',
  { timeout: 240_000 },
  async () => {
    const topic = await createTopic();
    const old = await startServer({ env: topic.env, command: await releasedCommand(FORMAT_1) });
    const customer = await newCustomer(old);
    const allow = await refuseJobs(old);
    await topic.produce([customer.job('refused'), customer.job('cut', { pad: 'x'.repeat(300_000) })]);
    await topic.consumed();
    await allow();
    await old.stop();

    const server = await startServer({ env: { DATABASE_URL: old.env.DATABASE_URL } });
    customer.api = server;
    const [whole, cut] = (await server.list('/v1/rejected-messages?status=open')).sort((a, b) => a.offset - b.offset);
    expect(whole).toMatchObject({ kept: 'whole', key: null, headers: null, timestamp: null });
    expect(cut).toMatchObject({ kept: 'cut_short' });

    expect((await server.post('/v1/rejected-messages/redrive')).body).toMatchObject({
      outcomes: { accepted: 1, incomplete: 1 },
    });
    expect(await customer.received()).toMatchObject([{ timestamp: `${whole.created_at.slice(0, 19)}Z` }]);
    await server.post(`/v1/rejected-messages/${cut.id}/redrive`, { message: customer.job('cut') });
    expect(await customer.receivedJobs()).toEqual(['cut', 'refused']);
    await expectCleanHistory(server);
  },
);
