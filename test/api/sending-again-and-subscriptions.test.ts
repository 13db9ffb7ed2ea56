import { expect, test } from 'vitest';
import { waitFor } from '../harness/index.js';
import { bodyOf, useService } from './service.js';

const service = useService({ RETRY_SCHEDULE: '1h', ALERT_AFTER: '1ms' });
const EVER = { since: '2020-01-01' };
const post = (path: string, body: object) => bodyOf(202, service.api.post(path, body));
const patch = (path: string, body: object) => bodyOf(200, service.api.patch(path, body));

test.each(['replay', 'recover'])('%s with as_of sends no type that was added after its dry run', async (action) => {
  const account = await service.newAccount();
  for (const event of ['job.completed', 'job.failed']) await account.publish({ event });
  const endpoint = await account.addEndpoint(200, { event_types: ['job.failed'] });

  const { count, as_of } = await post(`${endpoint.path}/${action}`, { ...EVER, dry_run: true });
  await patch(endpoint.path, { event_types: null });

  expect([count, (await post(`${endpoint.path}/${action}`, { ...EVER, as_of })).count]).toEqual([1, 1]);
  expect(await account.deliveries('status=succeeded', 1)).toMatchObject([{ event: 'job.failed' }]);
});

test('a call is refused, and sends nothing, if a filter has changed since its dry run', async () => {
  const account = await service.newAccount();
  const endpoints = [
    await account.addEndpoint(200, { enabled: false }),
    await account.addEndpoint(200, { enabled: false }),
  ];
  await account.publish();
  for (const { path } of endpoints) await patch(path, { enabled: true });
  const { as_of } = await post(`${account.path}/undelivered/recover`, { dry_run: true });
  const { id, path } = endpoints[1];
  await patch(path, { filter: { event: 'job.completed' } });

  for (const route of [`${account.path}/undelivered/recover`, `${path}/replay`]) {
    expect((await service.api.post(route, { ...EVER, as_of })).body).toMatchObject({
      status: 400,
      detail: `as_of: is from before the filter of ${id} changed: make a new dry run`,
    });
  }
  await account.deliveries('', 0);
});

test("an account's recover says how many a filter keeps out", async () => {
  const account = await service.newAccount();
  const endpoint = await account.addEndpoint(200, { enabled: false });
  await account.publish();
  await patch(endpoint.path, { enabled: true, filter: { event: 'job.failed' } });

  expect(await post(`${account.path}/undelivered/recover`, {})).toMatchObject({ count: 0, filtered: 1 });
});

test('an alert reaches only the other endpoints that list it, in a replay too', async () => {
  const account = await service.newAccount();
  const listing = { event_types: ['destination.failing'] };
  const failing = await account.addEndpoint(503, { event_types: ['job.completed', 'destination.failing'] });
  const [told, unlisted] = [await account.addEndpoint(200, listing), await account.addEndpoint()];
  await account.publish();
  const [alert] = await waitFor(() => told.receiver.requests.length > 0 && told.receiver.requests);
  expect(alert?.json).toMatchObject({ event: 'destination.failing', data: { endpoint_id: failing.id } });
  await account.deliveries('event=destination.failing', 1);

  const later = await account.addEndpoint(200, listing);
  const counts = [];
  for (const { path } of [failing, unlisted, later]) counts.push((await post(`${path}/replay`, EVER)).count);
  expect(counts).toEqual([0, 0, 1]);
});
