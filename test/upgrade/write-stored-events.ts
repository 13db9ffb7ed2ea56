// Makes this version record every type of event, and keeps them with what it folded them to, for later versions to fold.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CommandBus } from '@nestjs/cqrs';
import { VERSION } from '#platform/pure';
import { SetAsideRecords } from '#rejected';
import { loadSettings, withApplication } from '#server';
import {
  cleanUp,
  createDatabase,
  newCustomer,
  REPOSITORY,
  startPostgres,
  startServer,
  waitFor,
} from '../harness/index.js';

try {
  const { url } = await createDatabase((await startPostgres()).url);
  const env = { DATABASE_URL: url, RETRY_SCHEDULE: '1ms', REQUEST_TIMEOUT: '5s' };
  let server = await startServer({ env });
  let isHanging = true;
  const customer = await newCustomer(server, {
    endpoint: false,
    script: ({ json, path }) => {
      if (json.data.job_id === 'abandoned' && isHanging) return 'hang';
      return path === '/down' ? { status: 500, body: 'Down' } : { status: 200, body: 'Thanks' };
    },
  });
  const { path, receiver } = customer;
  const call = async (method: string, route: string, body?: unknown): Promise<any> => {
    const reply = await server.request(method, route, body);
    if (reply.status >= 300) throw new Error(`${method} ${route}: ${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body;
  };
  const publish = (jobId: string, fields = {}, data = {}): Promise<any> =>
    call('POST', '/v1/messages', customer.job(jobId, fields, data));
  const settled = (): Promise<unknown> =>
    waitFor(async () => (await customer.deliveries()).every(({ status }) => !['pending', 'retrying'].includes(status)));

  await call('PUT', path, { name: 'Acme', secret: 'the-secret-of-the-stored-events' });
  await call('PUT', path, { name: 'Acme é😀' });
  await call('POST', `${path}/secret/rotate`, {});
  const key = await call('POST', '/v1/api-keys', { role: 'account', account_id: customer.id, name: 'Shop' });
  await server.post(`${path}/dashboard-links`, {}, { key: key.key });
  await call('POST', `${path}/dashboard-links`, {});
  await call('DELETE', `/v1/api-keys/${key.id}`);

  const skipped = await publish('no_endpoint', { id: 'key_of_the_producer' });
  await publish('invalid_webhook_url', { webhook_url: 'ftp://127.0.0.1/' });
  const item = { event: 'batch.item.completed', batch_size: 2, webhook_url: `${receiver.origin}/own` };
  await publish('item_1', { ...item, item_events: false }, { batch_id: 'full' });
  await publish('item_2', { ...item, item_events: true }, { batch_id: 'full', status: 'failed' });
  await publish('item_3', { event: 'batch.item.completed' }, { batch_id: 'open' });

  const up = await customer.addEndpoint('/up', { headers: { 'X-Stored': 'header' }, rate_limit: 100 });
  const down = await customer.addEndpoint('/down', { event_types: ['job.completed'] });
  await publish('to_both', { id: 'another_key' });
  await call('POST', `${path}/endpoints/${up}/test`, {});
  await call('POST', `${path}/endpoints/${up}/replay`, { since: new Date(Date.now() - 3_600_000) });
  await call('POST', `${path}/messages/${skipped.id}/resend`, { endpoint_id: down });
  await settled();
  const failed = (await customer.deliveries()).find(({ status }) => status === 'failed');
  await call('PATCH', `${path}/endpoints/${down}`, { url: `${receiver.origin}/mended`, description: 'Mended' });
  await call('POST', `${path}/deliveries/${failed.id}/retry`);
  await waitFor(async () => (await call('GET', `${path}/deliveries/${failed.id}`)).status === 'succeeded');

  await publish('abandoned', { webhook_url: `${receiver.origin}/own` });
  await receiver.waitFor(1, ({ json }) => json.data.job_id === 'abandoned');
  await server.stop('SIGKILL');
  isHanging = false;
  server = customer.api = await startServer({ env });
  await settled();

  await server.stop();
  server = customer.api = await startServer({ env: { ...env, ROLES: 'api' } });
  const { delivery_ids } = await publish('cancelled');
  await call('POST', `${path}/deliveries/${delivery_ids[0]}/cancel`);
  await call('PATCH', `${path}/endpoints/${down}`, { enabled: false });
  await call('PATCH', `${path}/endpoints/${down}`, { enabled: true });
  await call('DELETE', `${path}/endpoints/${down}`);
  const records = [customer.job('rejected', { event: 'job.unknown' }), null].map((value, partition) => {
    const raw = Buffer.from(JSON.stringify(value));
    return { topic: 'job.completed', partition, offset: '7', raw, reason: 'is not a valid message', fields: value };
  });
  await withApplication(loadSettings(server.env), (app) => app.get(CommandBus).execute(new SetAsideRecords(records)));
  await call('DELETE', `${path}/payloads`);

  const events = await server.list('/v1/audit/events');
  const states = await Promise.all(
    (await customer.deliveries()).map(async ({ id }) => (await call('GET', `/v1/audit/deliveries/${id}`)).state),
  );
  const batches = await Promise.all(['full', 'open'].map((id) => call('GET', `${path}/batches/${id}`)));
  const lines = [
    ...events.map((event) => ({ event })),
    ...states.map((delivery) => ({ delivery })),
    ...batches.map((batch) => ({ batch })),
  ];
  const folder = join(REPOSITORY, 'test/upgrade/stored-events');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${VERSION}.jsonl`), lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  console.log(`Wrote ${events.length} events to ${folder}`);
} finally {
  await cleanUp();
}
