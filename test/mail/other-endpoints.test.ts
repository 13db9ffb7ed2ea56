import { expect, test } from 'vitest';
import { bodyOf, useService } from '../api/service.js';

const service = useService({ ALERT_AFTER: '100ms', RETRY_SCHEDULE: '1h' });
const event_types = ['destination.failing', 'destination.recovered'];

test("an endpoint that lists them gets the alerts about the account's other destinations, and not its own", async () => {
  const account = await service.newAccount();
  const broken = await account.addEndpoint([500, 200], { event_types: ['job.completed', ...event_types] });
  const [watcher, plain] = [await account.addEndpoint(200, { event_types }), await account.addEndpoint()];
  await account.publish();

  await watcher.receiver.waitFor(1);
  await bodyOf(202, service.api.post(`${account.path}/undelivered/recover`));

  const about = { endpoint_id: broken.id, origin: broken.receiver.origin };
  expect((await watcher.receiver.waitFor(2)).map(({ json }) => json)).toMatchObject([
    { event: 'destination.failing', data: { ...about, last_status_code: 500, waiting: 1 } },
    { event: 'destination.recovered', data: about },
  ]);
  for (const { id } of [broken, plain]) {
    expect(await service.api.list(`${account.path}/deliveries?endpoint_id=${id}`)).toMatchObject([
      { event: 'job.completed' },
    ]);
  }
});
