import { beforeAll, describe, expect, it } from 'vitest';
import { SigningKey } from '../../libs/audit/src/checkpoint/signed-note.js';
import { statementLine, Tally } from '../../libs/audit/src/statement/statement.js';
import { verifyReceipt } from '../../libs/client/src/receipt/index.js';
import { archiveAll, newArchive } from '../archive/scene.js';
import {
  asSuperuser,
  client,
  deliveryReaches,
  fileWith,
  freshCheckpoint,
  job,
  PUBLIC_KEY,
  publish,
} from '../audit/scene.js';
import {
  newCustomer,
  runCli,
  startServer,
  TEST_ENV,
  waitFor,
  waitForMetric,
  type Customer,
  type Server,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { FORMAT_1, releasedCommand } from '../harness/released.js';

const verify = (input: string, ...args: string[]) =>
  runCli(['audit', 'verify', '-', '--public-key', PUBLIC_KEY, ...args], { input });
const withoutStatement = (file: string) => file.replace(/— pdfrelay-webhooks\/statement [^"]*/, '');
const without = (file: string, mark: string) => file.replace(new RegExp(`^\\{"position".*${mark}.*\n`, 'gm'), '');

describe.skipIf(lacks('postgres'))('a statement, in a history of more than one block', () => {
  let server: Server;
  let customer: Customer;
  let early: string, late: string, exported: string, whole: string;

  const exportAccount = async (...args: string[]) =>
    (await client(server, 'audit', 'export', '--account', customer.id, ...args)).stdout;
  const receiptOf = (id: string) => server.get(`${customer.path}/deliveries/${id}/receipt`);
  const check = async (id: string) =>
    verifyReceipt(JSON.stringify((await receiptOf(id)).body), { publicKey: PUBLIC_KEY });
  async function deliver(jobId: string): Promise<string> {
    const [{ delivery_ids }] = await publish(server, [customer.job(jobId)]);
    return (await deliveryReaches(server, customer.id, delivery_ids[0], 'succeeded')).id;
  }

  beforeAll(async () => {
    server = await startServer({ env: newArchive().env });
    customer = await newCustomer(server);
    early = await deliver('job_early');
    await freshCheckpoint(server);
    for (const part of [1, 2, 3, 4, 5])
      await publish(
        server,
        Array.from({ length: 840 }, (_, i) => job('acct_other', `job_${part}_${i}`)),
      );
    expect((await server.post(`${customer.path}/deliveries/${early}/retry`)).status).toBe(202);
    late = await deliver('job_late');
    await waitFor(async () => (await server.query('SELECT FROM open_deliveries')).length === 0);
    [exported, whole] = [await exportAccount(), (await client(server, 'audit', 'export')).stdout];
  });

  it("makes an account's export genuine and complete, and a released verifier passes over it", async () => {
    expect(await verify(exported, '--complete')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^OK: genuine and complete/),
    });
    const released = await runCli(['audit', 'verify', '-', '--public-key', PUBLIC_KEY], {
      input: exported,
      command: await releasedCommand(FORMAT_1),
    });
    expect(released.code).toBe(0);
    expect(await server.query('SELECT FROM audit_owners WHERE up_to <= 4096')).toHaveLength(1);
  }, 300_000);

  it('fails an export from which a delivery, the end or everything was cut', async () => {
    const emptied = without(exported, '').replace(/\}\n$/, ',"empty":true}\n');
    for (const cut of [without(exported, early), without(exported, late), emptied]) {
      expect(await verify(cut)).toMatchObject({
        code: 1,
        stdout: expect.stringContaining('the export is not complete'),
      });
    }
  });

  it('is demanded only by --complete, and the first line says when it is missing', async () => {
    const older = withoutStatement(without(exported, early));
    expect(await verify(older)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^OK: genuine, not proved complete/),
    });
    expect((await verify(older, '--complete')).code).toBe(1);
  });

  it('is borne out by a whole export, or refuted by it', async () => {
    const lines = withoutStatement(without(exported, early))
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    const { checkpoint } = lines.pop();
    const tally = new Tally();
    for (const { position } of lines) tally.add(position);
    const key = new SigningKey(Buffer.from(TEST_ENV.AUDIT_SIGNING_KEY, 'base64'));
    const lie = statementLine(
      { account_id: customer.id, size: checkpoint.size, root: checkpoint.root, after: 0, ...tally },
      key,
    );
    const lying = `${JSON.stringify({ checkpoint: { ...checkpoint, note: checkpoint.note + lie } })}\n`;

    for (const honest of [exported, (await receiptOf(early)).body]) {
      expect(await verify(whole, '--statement', fileWith(honest))).toMatchObject({
        code: 0,
        stdout: expect.stringContaining('is true of events'),
      });
    }
    expect(await verify(whole, '--statement', fileWith(lying))).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('is false'),
    });
  });

  it('goes on from an earlier export, and fails when one between is left out', async () => {
    await deliver('job_second');
    const second = await exportAccount('--from', fileWith(exported));
    await deliver('job_third');
    const third = await exportAccount('--from', fileWith(second));
    expect((await verify(exported + second + third, '--complete')).code).toBe(0);
    expect(await verify(exported + third)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('in none of these exports'),
    });
  });

  it('counts an event that was deleted from the database before the export or the receipt', async () => {
    const last = `stream = '${late}' AND version = 2`;
    await asSuperuser(
      server.env,
      `CREATE TABLE hidden AS SELECT * FROM events WHERE ${last}; DELETE FROM events WHERE ${last}`,
    );
    expect(await verify(await exportAccount())).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('not complete'),
    });
    await expect(check(late)).rejects.toThrow('1 of the 2 events');

    await server.query('DELETE FROM audit_owners WHERE up_to > 4096');
    expect(await receiptOf(late)).toMatchObject({
      status: 503,
      body: { detail: expect.stringContaining('not all as they were signed') },
    });
    const other = await startServer({ env: server.env });
    await waitForMetric(other, 'damaged_history_blocks', 1);
    await other.stop();
    await server.query('INSERT INTO events TABLE hidden');
    expect((await check(late)).complete).toBe(true);
  });

  it('is made for archived history that was never indexed, or whose index was changed', async () => {
    await archiveAll(server);
    await server.query('DELETE FROM audit_owners');
    const other = await startServer({ env: server.env });
    await waitFor(async () => (await server.query('SELECT FROM audit_owners WHERE up_to = 4096')).length === 1);
    await other.stop();
    await server.query('UPDATE audit_owners SET account_tags = delivery_tags, delivery_tags = account_tags');

    expect((await verify(await exportAccount(), '--complete')).code).toBe(0);
    expect((await check(early)).complete).toBe(true);
  });

  it('refuses a cursor that it did not give', async () => {
    const { body } = await server.get(`/v1/audit/statement?account_id=${customer.id}&size=4100&cursor=4096.0..AAAA`);
    expect(body).toMatchObject({ status: 400, errors: [{ field: 'cursor' }] });
  });
});
