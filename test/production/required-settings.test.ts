import { createHmac } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { Api, createDatabase, createTopic, newCustomer, run, runCli, spawnCli, TEST_ENV } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const { ADMIN_API_KEY, ENCRYPTION_KEY, AUDIT_SIGNING_KEY } = TEST_ENV;
const KEYS = { ADMIN_API_KEY, ENCRYPTION_KEY, AUDIT_SIGNING_KEY };

describe.skipIf(lacks('postgres', 'kafka', 'curl'))('with Postgres', () => {
  it.each(Object.keys(KEYS))('the start stops without %s, and gives the command that makes one', async (name) => {
    const env = { ...KEYS, DATABASE_URL: process.env.TEST_DATABASE_URL, [name]: undefined };

    expect(await runCli(['serve'], { env })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(new RegExp(`^error: ${name} is required.*openssl rand .*\n$`)),
    });
  });

  it('the required settings are enough to turn a record on Kafka into a signed POST, with no warning', async () => {
    const [topic, database] = await Promise.all([createTopic(), createDatabase()]);
    // A test shares the machine and the broker, and may send only to loopback.
    const isolation = { HOST: '127.0.0.1', PORT: '0', ALLOWED_NETWORKS: '127.0.0.1', ...topic.env };
    const env = { ...KEYS, DATABASE_URL: database.url, ...isolation };
    const serve = spawnCli(['serve'], { env });
    const [, url = ''] = await serve.waitForOutput(/"url":"([^"]+)".*"msg":"listening"/);
    const api = new Api(url);
    const customer = await newCustomer(api);

    const ownUrl = { webhook_url: `${customer.receiver.origin}/own` };
    await topic.produce([customer.job('to_endpoint'), customer.job('to_own_url', ownUrl)]);
    await topic.consumed();

    expect(await customer.receivedJobs()).toEqual(['to_endpoint', 'to_own_url']);
    const { secret } = (await api.get(`${customer.path}/secret`)).body;
    for (const { headers, body } of customer.receiver.requests) {
      expect(headers['x-pdfrelay-signature']).toBe(createHmac('sha256', secret).update(body).digest('hex'));
    }
    const viaProxy = ['Host: hooks.test', 'X-Forwarded-Proto: https', `Authorization: Bearer ${ADMIN_API_KEY}`];
    const link = await run('curl', [
      ...viaProxy.flatMap((header) => ['-H', header]),
      '--noproxy',
      '*',
      '-X',
      'POST',
      `${url}${customer.path}/dashboard-links`,
    ]);
    expect(JSON.parse(link).url).toMatch(/^https:\/\/hooks\.test\/#token=/);
    expect(await serve.stop()).toMatchObject({ code: 0, stderr: '' });
    expect(serve.stdout.match(/.*"level":"(warn|error)".*/g)).toBeNull();
    expect(await runCli(['audit', 'verify'], { env })).toMatchObject({ code: 0 });
  });
});
