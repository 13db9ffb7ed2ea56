// Runs this version until its database holds a delivery in every status, and dumps it for later versions to open.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VERSION } from '#platform/pure';
import { cleanUp, createDatabase, newCustomer, startPostgres, startServer, waitFor } from '../harness/index.js';
import { dump, STORED_DATA_FOLDER } from './dump.js';

try {
  const { url } = await createDatabase((await startPostgres()).url);
  let server = await startServer({ env: { DATABASE_URL: url, RETRY_SCHEDULE: '1ms' } });
  const customer = await newCustomer(server, {
    endpoint: false,
    script: ({ json }) => (json.data.job_id === 'succeeded' ? 200 : { status: 500, body: 'Stored response' }),
  });
  await server.put(customer.path, { secret: 'the-secret-in-the-stored-data' });
  await customer.addEndpoint('/hook', { headers: { 'X-Stored': 'header' } });

  /** Each job is named for the status that its delivery is left in. */
  const publish = async (jobId: string, until = jobId): Promise<string> => {
    const { body } = await server.post('/v1/messages', customer.job(jobId, {}, { text: 'é😀' }));
    const path = `${customer.path}/deliveries/${body.delivery_ids[0]}`;
    await waitFor(async () => (await server.get(path)).body.status === until);
    return path;
  };
  const restart = async (env: Record<string, string>): Promise<void> => {
    await server.stop();
    server = await startServer({ env: { DATABASE_URL: url, ...env } });
  };

  await publish('succeeded');
  await publish('failed');
  const firstOfTwo = customer.job('item_1', { event: 'batch.item.completed', batch_size: 2 }, { batch_id: 'open' });
  await server.post('/v1/messages', firstOfTwo);
  await restart({ RETRY_SCHEDULE: '20s' });
  await server.post(`${await publish('cancelled', 'retrying')}/cancel`);
  await waitFor(async () => (await server.get('/v1/audit/checkpoint')).body.size > 0);
  await publish('retrying');
  await restart({ ROLES: 'api' });
  await publish('pending');
  await server.stop();

  const file = join(STORED_DATA_FOLDER, `${VERSION}.sql`);
  mkdirSync(STORED_DATA_FOLDER, { recursive: true });
  const heading = `-- A database of version ${VERSION}, under the keys of the test harness. Written by "npm run dump:data".`;
  writeFileSync(file, `${heading}\n\nSET check_function_bodies = false;\n\n${await dump(url, '--inserts')}`);
  console.log(`Wrote ${file}`);
} finally {
  await cleanUp();
}
