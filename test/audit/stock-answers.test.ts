import { describe, expect, it } from 'vitest';
import { runCli, startServer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startReceiver } from '../harness/receiver.js';
import { deliveryReaches, freshCheckpoint, job, publish } from './scene.js';

describe.skipIf(lacks('postgres'))('a stock answer', () => {
  it('is shown, verified and erased like any other, though it has no row', async () => {
    const answers = ['ok', 'OK\n', '{"received":true}', 'ok, Ada'];
    const receiver = await startReceiver(({ path }) => ({ status: 200, body: answers[Number(path.slice(1))] }));
    const server = await startServer();
    const outcomes = await publish(
      server,
      answers.map((_, n) => job('acct_1', `job_${n}`, { webhook_url: `${receiver.origin}/${n}` })),
    );
    const shown = () =>
      Promise.all(
        outcomes.map(async ({ delivery_ids: [id] }) => {
          const { attempts } = await deliveryReaches(server, 'acct_1', id, 'succeeded');
          return attempts[0].response_body;
        }),
      );

    expect(await shown()).toEqual(answers);
    expect(await server.query('SELECT body FROM responses')).toEqual([{ body: Buffer.from('ok, Ada') }]);
    await freshCheckpoint(server);
    expect(await runCli(['audit', 'verify'], { env: server.env })).toMatchObject({ code: 0 });

    await server.delete('/v1/accounts/acct_1/payloads');
    expect(await shown()).toEqual([null, null, null, null]);
  });
});
