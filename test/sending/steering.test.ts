import { beforeAll, describe, expect, it } from 'vitest';
import { type Server, startServer } from '../harness/index.js';
import type { Script } from '../harness/receiver.js';
import { attemptsAt, bodyOf, Customer, lastingReceiver } from './customer.js';

let server: Server;

// One quick retry and then one that never falls due, so that a delivery rests in `retrying` after two attempts.
beforeAll(async () => {
  server = await startServer({ env: { RETRY_SCHEDULE: '50ms,1h', REQUEST_TIMEOUT: '5m' } });
});

/** A delivery to a new endpoint, whose first request has arrived. */
async function deliveryTo(script: Script) {
  const customer = new Customer(server);
  const receiver = await lastingReceiver(script);
  const endpoint = await customer.addEndpoint(receiver.url);
  const id = await customer.publish();
  const [first] = await receiver.waitFor();
  return { customer, receiver, endpoint, id, first };
}

describe.concurrent('a manual retry', () => {
  it('leaves the next automatic attempt where it was when it fails, and ends the delivery when it succeeds', async () => {
    const { customer, id } = await deliveryTo([500, 500, 500, 200]);
    const { next_attempt_at } = await customer.until(id, 'retrying', 2);

    expect(await customer.act(id, 'retry')).toBe(202);
    expect(await customer.until(id, 'retrying', 3)).toMatchObject({ next_attempt_at });
    expect(await customer.act(id, 'retry')).toBe(202);
    const delivery = await customer.until(id, 'succeeded');
    expect(delivery.next_attempt_at).toBeNull();
    expect(delivery.attempts.map((attempt: any) => attempt.trigger)).toEqual([
      'automatic',
      'automatic',
      'manual',
      'manual',
    ]);
  });

  it('leaves a succeeded delivery succeeded when it fails', async () => {
    const { customer, id } = await deliveryTo([200, 500]);
    await customer.until(id, 'succeeded');
    expect(await customer.act(id, 'retry')).toBe(202);
    expect(await customer.until(id, 'succeeded', 2)).toMatchObject({
      next_attempt_at: null,
      attempts: [{ outcome: 'succeeded' }, { outcome: 'failed', trigger: 'manual' }],
    });
  });

  it.each(['failed', 'cancelled'])('leaves a %s delivery so when it fails, and revives it on a 2xx', async (status) => {
    const customer = new Customer(server);
    const receiver = await lastingReceiver(500);
    const endpoint = await customer.addEndpoint(receiver.url);
    const id =
      status === 'failed' ? bodyOf(await server.post(`${endpoint}/test`, {})).delivery_id : await customer.publish();
    if (status === 'cancelled') await customer.until(id, 'retrying', 2).then(() => customer.act(id, 'cancel'));
    const { attempt_count } = await customer.until(id, status);

    expect(await customer.act(id, 'retry')).toBe(202);
    expect(await customer.until(id, status, attempt_count + 1)).toMatchObject({ next_attempt_at: null });
    receiver.respond(200);
    expect(await customer.act(id, 'retry')).toBe(202);
    await customer.until(id, 'succeeded', attempt_count + 2);
  });

  it('waits for the attempt in flight, and is sent once however often it was asked for', async () => {
    const { customer, receiver, id, first } = await deliveryTo(['hang', 200]);
    expect(await Promise.all([1, 2, 3].map(() => customer.act(id, 'retry')))).toEqual([202, 202, 202]);
    await customer.flush(receiver);
    expect(attemptsAt(receiver, id)).toHaveLength(1);

    first.answer(500);
    expect((await customer.until(id, 'succeeded', 2)).attempts[1]).toMatchObject({ number: 2, trigger: 'manual' });
    await customer.flush(receiver);
    expect(attemptsAt(receiver, id)).toHaveLength(2);
  });

  it('is not sent if the attempt in flight succeeds', async () => {
    const { customer, receiver, id, first } = await deliveryTo(['hang', 200]);
    expect(await customer.act(id, 'retry')).toBe(202);
    first.answer(200);
    expect(await customer.until(id, 'succeeded')).toMatchObject({ retry_requested_at: null });
    await customer.flush(receiver);
    expect(attemptsAt(receiver, id)).toHaveLength(1);
  });

  it('puts the next automatic attempt off when it is answered with Retry-After', async () => {
    const { customer, id } = await deliveryTo([500, 500, { status: 429, headers: { 'Retry-After': '3600' } }]);
    await customer.until(id, 'retrying', 2);
    await customer.act(id, 'retry');
    const { next_attempt_at, attempts } = await customer.until(id, 'retrying', 3);
    expect(Date.parse(next_attempt_at)).toBe(Date.parse(attempts[2].started_at) + attempts[2].duration_ms + 3_600_000);
  });

  it('is sent again when it is asked for while an earlier one is in flight', async () => {
    const { customer, receiver, id } = await deliveryTo([200, 'hang', 200]);
    await customer.until(id, 'succeeded');
    await customer.act(id, 'retry');
    const [, second] = await receiver.waitFor(2);
    await customer.act(id, 'retry');
    second.answer(500);
    expect((await customer.until(id, 'succeeded', 3)).attempts[2]).toMatchObject({
      trigger: 'manual',
      status_code: 200,
    });
  });

  it('is refused while the endpoint is disabled, and once it is deleted', async () => {
    const { customer, endpoint, id } = await deliveryTo(200);
    await customer.until(id, 'succeeded');
    bodyOf(await server.patch(endpoint, { enabled: false }));
    expect(await customer.act(id, 'retry')).toBe(409);
    bodyOf(await server.patch(endpoint, { enabled: true }));
    expect(await customer.act(id, 'retry')).toBe(202);
    await customer.until(id, 'succeeded', 2);
    bodyOf(await server.delete(endpoint));
    expect(await customer.act(id, 'retry')).toBe(409);
  });
});

describe.concurrent('cancelling', () => {
  it('stops the attempts still to come, and is refused on a finished delivery', async () => {
    const { customer, id } = await deliveryTo([500, 500, 200]);
    await customer.until(id, 'retrying', 2);
    expect(await customer.act(id, 'cancel')).toBe(202);
    expect(await customer.delivery(id)).toMatchObject({ status: 'cancelled', next_attempt_at: null });
    expect(await customer.act(id, 'cancel')).toBe(409);

    const other = await customer.publish();
    await customer.until(other, 'succeeded');
    expect(await customer.act(other, 'cancel')).toBe(409);
  });

  it.each([
    [500, 'cancelled', 'AttemptFailed'],
    [200, 'succeeded', 'AttemptSucceeded'],
  ])('still records the attempt in flight, whose %i leaves the delivery %s', async (reply, status, type) => {
    const { customer, receiver, id, first } = await deliveryTo(['hang', 200]);
    expect(await customer.act(id, 'cancel')).toBe(202);
    first.answer(reply);
    expect(await customer.until(id, status, 1)).toMatchObject({ next_attempt_at: null });
    await customer.flush(receiver);
    expect(await customer.eventTypes(id)).toEqual(['DeliveryRequested', 'DeliveryCancelled', type]);
    expect(attemptsAt(receiver, id)).toHaveLength(1);
  });

  it('takes back a manual retry that has not been sent', async () => {
    const { customer, receiver, id, first } = await deliveryTo(['hang', 200]);
    await customer.act(id, 'retry');
    await customer.act(id, 'cancel');
    first.answer(500);
    await customer.until(id, 'cancelled', 1);
    await customer.flush(receiver);
    expect(attemptsAt(receiver, id)).toHaveLength(1);
  });

  it('does not let a retry overtake the attempt in flight', async () => {
    const { customer, receiver, id, first } = await deliveryTo(['hang', 200]);
    await customer.act(id, 'cancel');
    await customer.act(id, 'retry');
    await customer.flush(receiver);
    expect(attemptsAt(receiver, id)).toHaveLength(1);
    first.answer(500);
    expect((await customer.until(id, 'succeeded')).attempts).toMatchObject([
      { number: 1 },
      { number: 2, trigger: 'manual' },
    ]);
  });
});

describe.concurrent('changing an endpoint', () => {
  it('sends the next retry to its new URL with its new headers, and shows where each attempt went', async () => {
    const { customer, receiver, endpoint, id, first } = await deliveryTo('hang');
    const fixed = await lastingReceiver();
    bodyOf(await server.patch(endpoint, { url: fixed.url, headers: { 'X-Token': 'new' } }));
    first.answer(404);

    expect(await customer.until(id, 'succeeded')).toMatchObject({
      url: fixed.url,
      attempts: [{ url: receiver.url }, { url: fixed.url, trigger: 'automatic' }],
    });
    expect(fixed.requests).toMatchObject([{ body: first.body, headers: { 'webhook-id': id, 'x-token': 'new' } }]);
  });

  it('to have a rate limit spreads a burst out, and fails none of it', async () => {
    const customer = new Customer(server);
    const receiver = await lastingReceiver();
    bodyOf(await server.patch(await customer.addEndpoint(receiver.url), { rate_limit: 10 }));
    const deliveries = [];
    for (const id of await customer.publishMany(21)) deliveries.push(await customer.until(id, 'succeeded'));

    expect(receiver.requests).toHaveLength(21);
    // A busy machine can only make the last one later. The margin is for timers that round down.
    const lastStart = Math.max(...deliveries.map(({ attempts }) => Date.parse(attempts[0].started_at)));
    expect(lastStart - Date.parse(deliveries[0].created_at)).toBeGreaterThan(1900);
  });

  it('keeps its password when the masked URL is saved back', async () => {
    const customer = new Customer(server);
    const receiver = await lastingReceiver();
    const endpoint = await customer.addEndpoint(receiver.url.replace('//', '//ann:pass@'));
    bodyOf(await server.patch(endpoint, { url: `${bodyOf(await server.get(endpoint)).url}/v2` }));
    await customer.publish();
    expect(await receiver.waitFor()).toMatchObject([
      { path: '/hook/v2', headers: { authorization: `Basic ${btoa('ann:pass')}` } },
    ]);
  });

  it.each(['disabled', 'deleted'])('to %s cancels what is due to it, and to no other', async (change) => {
    const { customer, receiver, endpoint, id } = await deliveryTo(500);
    const elsewhere = await customer.publish(receiver.url);
    await Promise.all([id, elsewhere].map((each) => customer.until(each, 'retrying', 2)));
    receiver.respond('hang');
    const inFlight = await customer.publish();
    const [hanging] = await receiver.waitFor(1, (request) => request.headers['webhook-id'] === inFlight);

    bodyOf(await (change === 'deleted' ? server.delete(endpoint) : server.patch(endpoint, { enabled: false })));
    hanging.answer(500);
    expect(await customer.until(id, 'cancelled')).toMatchObject({ next_attempt_at: null, attempt_count: 2 });
    expect((await customer.history(id)).at(-1)).toMatchObject({ data: { reason: `endpoint_${change}` } });
    await customer.until(inFlight, 'cancelled', 1);
    expect(attemptsAt(receiver, inFlight)).toHaveLength(1);
    expect(await customer.delivery(elsewhere)).toMatchObject({ status: 'retrying' });
  });
});
