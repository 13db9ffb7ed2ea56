import { copyFileSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { verifyReceipt } from '../../libs/client/src/receipt/index.js';
import { archiveAll, archiveNow, newArchive, segmentsIn, verify } from '../archive/scene.js';
import { client, fileWith, freshCheckpoint, PUBLIC_KEY, publish, withCopy } from '../audit/scene.js';
import {
  type Customer,
  type Env,
  newCustomer,
  runCli,
  type Server,
  startServer,
  waitFor,
  waitForMetric,
} from '../harness/index.js';
import { type Litewitness, startLitewitness } from '../harness/litewitness.js';
import { lacks } from '../harness/needs.js';

const WITNESSED = '/v1/audit/checkpoint?witnessed=true';

function logged(server: Server, msg: string, fields: Record<string, RegExp> = {}): Promise<any> {
  const fits = (line: any) => Object.entries(fields).every(([name, pattern]) => pattern.test(line[name]));
  return waitFor(() => server.logs.find((line) => line.msg === msg && fits(line)), { what: `the log line "${msg}"` });
}

/** Waits until every event so far is cosigned by exactly these witnesses. */
async function cosignedBy(server: Server, ...names: string[]): Promise<any> {
  const { size } = await freshCheckpoint(server);
  return waitFor(async () => {
    const { body } = await server.get(WITNESSED);
    const signers = [...body.note.matchAll(/^— (\S+)/gm)].map(([, name]) => name);
    return body.size >= size && signers.join() === [server.env.AUDIT_ORIGIN, ...names].join() && body;
  });
}

describe.skipIf(lacks('postgres', 'go', 'ssh-agent'))('witnesses', () => {
  const archive = newArchive();
  let one: Litewitness;
  let two: Litewitness;
  let server: Server;
  let customer: Customer;
  let backup: Env;
  let jobs = 0;

  async function start(env: Env): Promise<void> {
    customer.api = server = await startServer({ env });
  }

  async function deliver(count: number): Promise<void> {
    await publish(
      server,
      Array.from({ length: count }, () => customer.job(`job_${(jobs += 1)}`)),
    );
    await customer.received();
  }

  async function introduce(...witnesses: Litewitness[]): Promise<void> {
    const { verifier_key } = await logged(server, 'checkpoints are signed');
    for (const witness of witnesses) await witness.addLog(verifier_key);
  }

  beforeAll(async () => {
    [one, two] = [await startLitewitness('one.example'), await startLitewitness('two.example')];
    const AUDIT_WITNESSES = `${one.setting}, ${two.setting}`;
    server = await startServer({ env: { ...archive.env, AUDIT_ORIGIN: 'log.example/1', AUDIT_WITNESSES } });
    customer = await newCustomer(server);
  }, 900_000);

  it('that do not know the log are reported, and cosign once they do', async () => {
    await logged(server, 'a witness does not cosign; it is tried again', { cause: /Does it know this origin/ });
    await waitForMetric(server, 'witness_failing{witness="one.example"}', 1);
    await introduce(one, two);
    await deliver(2);
    await cosignedBy(server, 'one.example', 'two.example');
    await waitForMetric(server, 'witness_failing{witness="one.example"}', 0);
    await waitForMetric(server, 'witness_diverged{witness="one.example"}', 0);
  });

  it('can be demanded of an export, the database and a receipt', async () => {
    const demand = ['--public-key', PUBLIC_KEY, '--witness', one.key, '--witness', two.key];
    const exported = (await client(server, 'audit', 'export', '--witnessed')).stdout;
    const both = /Cosigned by one.example at 2.*log.example\/1.*\nCosigned by two.example/;
    expect(await verify({}, fileWith(exported), ...demand)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(both),
    });
    expect(await verify(server.env, ...demand)).toMatchObject({ code: 0, stdout: expect.stringMatching(both) });
    expect(await verify({}, fileWith(exported.replace(/— two[^"]*/, '')), ...demand)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('no valid cosignature by two.example'),
    });

    const [{ id }] = await customer.deliveries();
    const trust = { publicKey: PUBLIC_KEY, witnesses: [one.key, two.key] };
    const witnessed = JSON.stringify(
      (await server.get(`${customer.path}/deliveries/${id}/receipt?witnessed=true`)).body,
    );
    expect((await verifyReceipt(witnessed, trust)).checkpoint.cosignatures).toHaveLength(2);
    const byCommand = async (...options: string[]) =>
      runCli(['receipt', 'verify', '-', ...demand], {
        input: (await client(server, 'receipt', 'get', id, ...options)).stdout,
      });
    expect(await byCommand('--witnessed')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/the witness one.example confirmed.*\n.*the witness two.example confirmed/),
    });
    expect(await byCommand()).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('no cosignature by one.example'),
    });
    const backdated = witnessed.replace(
      /(— one.example \S{13})(.)/,
      (_, kept, digit) => kept + (digit === 'A' ? 'B' : 'A'),
    );
    await expect(verifyReceipt(backdated, trust)).rejects.toThrow('by one.example is not valid');
  });

  it('go on without one that hangs, and take it back afterwards', async () => {
    two.process.signal('SIGSTOP');
    await deliver(1);
    await cosignedBy(server, 'one.example');
    await logged(server, 'a witness does not cosign; it is tried again', { cause: /no answer within/ });
    two.process.signal('SIGCONT');
    await cosignedBy(server, 'one.example', 'two.example');
  });

  it('are served by one process at a time, and by the next when that stops', async () => {
    const first = server;
    await start(first.env);
    await deliver(2);
    await cosignedBy(server, 'one.example', 'two.example');
    await first.stop();
    await deliver(2);
    await cosignedBy(server, 'one.example', 'two.example');
    expect([...first.logs, ...server.logs].filter(({ level }) => level === 'error')).toEqual([]);
  });

  it('refuse a restored backup, both while it is shorter and once it has grown longer', async () => {
    await archiveAll(server);
    await server.stop();
    backup = await withCopy(server.env);
    await start(server.env);
    await deliver(3);
    const lost = await cosignedBy(server, 'one.example', 'two.example');
    await archiveAll(server);
    await server.stop();

    await start(backup);
    await logged(server, 'a witness has seen another history', { cause: new RegExp(`has seen ${lost.size} events`) });
    await waitForMetric(server, 'witness_diverged{witness="one.example"}', 1);
    await deliver(10);
    await logged(server, 'a witness has seen another history', { cause: /refuses the proof/ });
    await waitForMetric(server, 'witness_diverged{witness="two.example"}', 1);
    expect((await server.get(WITNESSED)).body.size).toBeLessThan(lost.size);
  });

  it('cosign again under a new origin, with a new archive prefix, as the runbook says', async () => {
    await server.stop();
    expect((await archiveNow(backup)).stderr).toMatch(/already exists with other content/);
    const next = newArchive();
    const [before] = segmentsIn(archive.folder);
    mkdirSync(next.folder);
    copyFileSync(before, join(next.folder, basename(before)));

    await start({ ...backup, ...next.env, AUDIT_ORIGIN: 'log.example/2' });
    await introduce(one, two);
    await cosignedBy(server, 'one.example', 'two.example');
    await waitForMetric(server, 'witness_diverged{witness="one.example"}', 0);
    await archiveAll(server);
    const { code, stdout } = await verify(server.env, '--witness', one.key);
    expect(stdout).toMatch(/read from the archive[^]*Cosigned by one.example .*log.example\/2/);
    expect(code).toBe(0);
  });
});
