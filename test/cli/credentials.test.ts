import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Client, verifyWebhook } from '#client';
import { createCertificates } from '../harness/certificates.js';
import { newCustomer, runCli, startServer, temporaryFolder, type Exit, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const SECRET = 'hunter2-for-this-endpoint';

let server: Server;
let client: Client;

beforeAll(async () => {
  server = await startServer();
  client = new Client({ url: server.url, key: server.adminKey });
});

/** Every secret that these tests give holds "hunter2", which no run may print. */
async function cli(args: string[], input?: string): Promise<Exit> {
  const exit = await runCli(args, { env: { PDFRELAY_URL: server.url, PDFRELAY_API_KEY: server.adminKey }, input });
  expect(exit.stdout + exit.stderr).not.toMatch(/hunter2|PRIVATE KEY/);
  return exit;
}

/** As Notepad saves it. */
function fileWith(text: string): string {
  const path = join(temporaryFolder('secret'), 'secret.txt');
  writeFileSync(path, `\ufeff${text}\r\n`);
  return path;
}

describe.skipIf(lacks('openssl'))('credentials on the command line', () => {
  it('are read from files, shown without their secrets, changed one at a time, and removed', async () => {
    const { id: account, receiver } = await newCustomer(server, { endpoint: false });
    await client.putAccount(account);
    const { ca, good } = createCertificates();
    const created = await cli([
      ...['endpoints', 'create', receiver.url, '-a', account, '--ordered', '--secret-file', fileWith(SECRET)],
      ...['--client-certificate', good.certFile, '--client-key', good.keyFile, '--ca', ca.certFile],
      ...['--token-url', `${receiver.origin}/token`, '--client-id', 'us', '--client-secret-file', fileWith('hunter2')],
    ]);
    expect(created.stdout, created.stderr).toMatch(
      /Order .*\nSecret .*\nClient certificate .*expires.*\nAuthority .*\nOAuth/,
    );
    const [{ id }] = (await client.listEndpoints(account)).data;
    expect((await client.getEndpointSecret(account, id)).secret).toBe(SECRET);
    const update = (...args: string[]) => cli(['endpoints', 'update', id, '-a', account, ...args]);

    const [dropsCertificate, secretAsPath] = await Promise.all([
      update('--ca', ca.certFile),
      update('--secret-file', SECRET),
    ]);
    expect(dropsCertificate).toMatchObject({ code: 2, stderr: expect.stringContaining('--client-key again') });
    expect(secretAsPath).toMatchObject({ code: 1, stderr: expect.stringContaining('--secret-file must name') });

    expect(
      JSON.parse((await update('--scope', 'hooks', '--no-tls', '--ca', ca.certFile, '--json')).stdout),
    ).toMatchObject({
      auth: { client_id: 'us', scope: 'hooks' },
      tls: { subject: null, authority: { subject: expect.any(String) } },
      ordered: true,
      has_secret: true,
    });
    const cleared = await update('--no-tls', '--no-auth', '--no-secret', '--no-ordered', '--json');
    expect(JSON.parse(cleared.stdout)).toMatchObject({ auth: null, tls: null, ordered: false, has_secret: false });
  });

  it("print a public key and an endpoint's secret that verify a real webhook", async () => {
    const customer = await newCustomer(server);
    const [{ id }] = (await client.listEndpoints(customer.id)).data;
    const [updated, rotated] = await Promise.all([
      cli(['accounts', 'update', customer.id, '--public-key-signatures']),
      cli(['endpoints', 'rotate-secret', id, '--overlap', '0']),
    ]);
    const [publicKey, secret] = await Promise.all([
      cli(['accounts', 'public-key', customer.id]),
      cli(['endpoints', 'secret', id]),
    ]);
    await server.post('/v1/messages', customer.job('job_1'));
    const [{ body, headers }] = await customer.receiver.waitFor(1);

    expect(updated.stdout).toMatch(/Public-key signatures +on/);
    expect(secret.stdout).toBe(rotated.stdout);
    for (const { stdout } of [publicKey, secret])
      expect(verifyWebhook(body, headers, stdout.trim()).data).toEqual({ job_id: 'job_1' });
  });

  it("are imported once, and an endpoint's other secret is replaced only when asked", async () => {
    const { id: account, receiver } = await newCustomer(server, { endpoint: false });
    const { good } = createCertificates();
    const auth = { type: 'oauth2', token_url: `${receiver.origin}/token`, client_id: 'us', client_secret: 'hunter2' };
    const endpoint = {
      url: receiver.url,
      ordered: true,
      auth,
      tls: { client_certificate: good.cert, client_key: good.key },
    };
    const importWith = (secret: string, ...args: string[]) =>
      cli(
        ['accounts', 'import', '-', ...args],
        JSON.stringify({ account_id: account, public_key_signatures: true, endpoints: [{ ...endpoint, secret }] }),
      );

    expect(await importWith(SECRET)).toMatchObject({ code: 0 });
    const [saved] = (await client.listEndpoints(account)).data;
    expect(saved).toMatchObject({ ordered: true, auth: { client_id: 'us' }, tls: { subject: expect.any(String) } });
    expect(await client.getAccount(account)).toMatchObject({ public_key_signatures: true });
    const [again, other] = await Promise.all([importWith(SECRET), importWith(`${SECRET}-2`)]);
    expect(again.stdout).toContain('Endpoints: 0 created, 0 updated, 1 unchanged');
    expect(other).toMatchObject({ code: 1, stderr: expect.stringContaining('--replace-secrets') });
    await importWith(`${SECRET}-2`, '--replace-secrets', '--yes');
    expect((await client.getEndpointSecret(account, saved.id)).secret).toBe(`${SECRET}-2`);
  });
});
