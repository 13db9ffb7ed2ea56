import { beforeAll, describe, expect, it } from 'vitest';
import { Client, type RejectedMessage } from '#client';
import { createTopic, newCustomer, runCli, startServer, waitFor } from '../harness/index.js';
import type { Customer, Exit, Server, Topic } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { runInTerminal } from './in-terminal.js';

describe.skipIf(lacks('kafka'))('rejected', () => {
  let topic: Topic;
  let server: Server;
  let client: Client;
  let env: Record<string, string>;

  beforeAll(async () => {
    topic = await createTopic();
    server = await startServer({ env: topic.env });
    client = new Client({ url: server.url, key: server.adminKey });
    env = { PDFRELAY_URL: server.url, PDFRELAY_API_KEY: server.adminKey };
  });

  function cli(args: string[], input?: string): Promise<Exit> {
    return runCli(['rejected', ...args], { env, input });
  }

  async function recordsOf({ id }: Customer): Promise<RejectedMessage[]> {
    return (await client.listRejectedMessages({ account_id: id, raw: false })).data;
  }

  /** A customer with records whose event type is misspelt. */
  async function withRecords(count: number): Promise<{ customer: Customer; ids: string[]; values: string[] }> {
    const customer = await newCustomer(server);
    const values = Array.from({ length: count }, (_, index) =>
      JSON.stringify(customer.job(`job_${index}`, { event: 'job.complete' }, { title: 'é\x9b2J' })),
    );
    await topic.produce(values);
    await waitFor(async () => (await recordsOf(customer)).length === count, { timeoutMs: 60_000 });
    return { customer, ids: (await recordsOf(customer)).map(({ id }) => id), values };
  }

  it('reads bytes only with --raw, and takes them in again once they are corrected', async () => {
    const { customer, ids, values } = await withRecords(1);
    const reads = async (): Promise<number> =>
      (await client.listEvents({ account_id: customer.id, type: 'RawBytesRead' })).data.length;
    const [list, show, asItIs] = await Promise.all([
      cli(['list', '--status', 'open', '--topic', topic.name, '--since', '1h']),
      cli(['show', ids[0]]),
      cli(['redrive', ids[0]]),
    ]);
    expect(list.stdout).toMatch(new RegExp(`^${ids[0]} .* open +${topic.name} +${customer.id} +job_0 +event`, 'm'));
    expect(show.stdout).toMatch(/^Value +kept whole/m);
    expect(asItIs).toMatchObject({ code: 1, stdout: expect.stringMatching(/rejected again, and still open: event/) });
    expect(await reads()).toBe(0);

    const { stdout: raw } = await cli(['show', ids[0], '--raw']);
    expect([raw, await reads()]).toEqual([values[0], 1]);
    const corrected = `\ufeff${raw.replace('job.complete', 'job.completed')}\r\n`;
    const redrive = ['redrive', ids[0], '--message', '-'];
    expect(await cli(redrive, corrected + corrected)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('exactly one'),
    });
    const { code, stdout } = await cli([...redrive, '--json'], corrected);
    expect([code, JSON.parse(stdout)]).toMatchObject([0, { record_id: ids[0], status: 'accepted' }]);
    expect(await customer.receivedJobs()).toEqual(['job_0']);
  });

  it('redrives and dismisses by a filter, which leaves the others alone', async () => {
    const [{ customer, ids }, other] = await Promise.all([withRecords(3), withRecords(1)]);
    const filter = ['--all', '--account', customer.id];
    const [redriven, dry, unasked] = await Promise.all([
      cli(['redrive', ...filter]),
      cli(['dismiss', ...filter, '--dry-run']),
      cli(['dismiss', ...filter]),
    ]);
    expect(redriven).toMatchObject({ code: 1, stdout: expect.stringMatching(/^Tried 3 records: .* 3 rejected again/) });
    expect(dry.stdout).toBe('Would dismiss 3 records.\n');
    expect(unasked).toMatchObject({ code: 2, stderr: expect.stringMatching(/dismisses 3 records.*--yes/) });

    expect((await cli(['dismiss', ids[0], '--yes'])).stdout).toBe('Dismissed 1 record.\n');
    expect((await cli(['dismiss', ...filter, '--yes', '--json'])).stdout).toBe('{"count":2}\n');
    expect((await recordsOf(customer)).map(({ status }) => status)).toEqual(Array(3).fill('dismissed'));
    expect(await recordsOf(other.customer)).toMatchObject([{ status: 'open' }]);
  });

  it.skipIf(lacks('python3'))('shows a terminal the bytes as text, and asks it before dismissing', async () => {
    const { customer, ids } = await withRecords(2);
    expect((await runInTerminal(['rejected', 'show', ids[0], '--raw'], env)).stdout).toContain('"é\\u009b2J"');
    const { stdout } = await runInTerminal(['rejected', 'dismiss', '--all', '--account', customer.id], env, 'yes\n');
    expect(stdout).toMatch(/dismisses 2 records[^]*Dismissed 2 records/);
  });
});
