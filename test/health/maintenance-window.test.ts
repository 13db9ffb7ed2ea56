import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Child, newCustomer, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const section = /^## A customer's maintenance window\n([^]*?)^## /m.exec(readFileSync('docs/runbook.md', 'utf8'))?.[1];
const [setUp, pause, watch, testSend, resume] = [...(section ?? '').matchAll(/```sh\n([^]*?)```/g)].map(
  ([, code]) => code,
);

test.skipIf(lacks('curl'))("the runbook's maintenance window works as it is written, with a support key", async () => {
  const server = await startServer();
  const customer = await newCustomer(server, { endpoint: false, script: 503 });
  const env = {
    PATH: process.env.PATH,
    PDFRELAY_URL: server.url,
    PDFRELAY_API_KEY: (await server.post('/v1/api-keys', { role: 'support' })).body.key,
    ACCOUNT: customer.id,
    ENDPOINT: await customer.addEndpoint(),
    UNTIL: new Date(Date.now() + 3_600_000).toISOString(),
  };
  const follow = async (step: string): Promise<any> =>
    JSON.parse((await new Child('sh', ['-ec', setUp + step], { env }).exited).stdout);

  expect(await follow(pause)).toMatchObject({ paused: true, paused_until: env.UNTIL });
  await server.post('/v1/messages', [
    customer.job('saved'),
    customer.job('own', { webhook_url: customer.receiver.url }),
  ]);
  const waiting = { attempt_count: 0, waiting_reason: `Its account is paused until ${env.UNTIL}.` };
  const { data } = await follow(watch);
  expect(data).toMatchObject([waiting, waiting]);

  customer.receiver.respond(200);
  const { delivery_id } = await follow(testSend);
  await waitFor(
    async () => (await server.get(`${customer.path}/deliveries/${delivery_id}`)).body.status === 'succeeded',
  );
  expect(customer.receiver.requests).toHaveLength(1);

  expect(await follow(resume)).toMatchObject({ paused: false });
  await customer.received();
  const sent = customer.receiver.requests.map(({ headers }) => headers['webhook-id']);
  expect(sent.sort()).toEqual([delivery_id, ...data.map(({ id }: any) => id)].sort());
  expect((await follow(watch)).data).toEqual([]);
});
