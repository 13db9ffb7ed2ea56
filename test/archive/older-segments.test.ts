import { describe, expect, it } from 'vitest';
import { client, fileWith, freshCheckpoint, PUBLIC_KEY } from '../audit/scene.js';
import { deliversOne, runCli, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { FORMAT_2, releasedCommand } from '../harness/released.js';
import { expectToVerify, newArchive } from './scene.js';

describe.skipIf(lacks('postgres'))('what the release of storage format 2 archived', () => {
  it('is found and stated complete, and each version verifies what the other wrote', async () => {
    const command = await releasedCommand(FORMAT_2);
    const released = await startServer({ command, env: newArchive().env });
    const customer = await deliversOne(released);
    const [{ id }] = await customer.deliveries();
    const olderReceipt = (await released.get(`${customer.path}/deliveries/${id}/receipt`)).body;
    await freshCheckpoint(released);
    await waitFor(async () => {
      await runCli(['archive'], { command, env: { ...released.env, ARCHIVE_AFTER: '1ms' } });
      return (await released.query('SELECT FROM messages')).length === 0;
    });
    await released.stop();

    const server = await startServer({ env: released.env });
    const found = await waitFor(async () => {
      const { body } = await server.get('/v1/messages?q=job_first');
      return !body.archive_gap && body;
    });
    expect(found.archived).toMatchObject([{ deliveries: [{ id, status: 'succeeded' }] }]);

    const verify = (receipt: string | object, by?: string) =>
      runCli(['receipt', 'verify', fileWith(receipt), '--public-key', PUBLIC_KEY], { command: by });
    const receipt = (await client(server, 'receipt', 'get', id)).stdout;
    expect(await Promise.all([verify(receipt), verify(receipt, command), verify(olderReceipt)])).toMatchObject([
      { code: 0, stdout: expect.stringMatching(/^OK: The receipt is genuine and complete/) },
      { code: 0 },
      { code: 0, stdout: expect.stringMatching(/^OK: The receipt is genuine, not proved complete/) },
    ]);
    await server.stop();
    await expectToVerify(server.env);
  }, 300_000);
});
