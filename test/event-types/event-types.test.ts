import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import openapiTS, { astToString } from 'openapi-typescript';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  ADMIN_KEY,
  createTopic,
  newCustomer,
  runCli,
  scrape,
  startServer,
  temporaryFolder,
  uniqueName,
  waitFor,
} from '../harness/index.js';
import type { Customer, Server, Topic } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const SCHEMA = {
  type: 'object',
  required: ['document_id'],
  properties: { document_id: { type: 'string' }, signer: { $ref: '#/$defs/signer' } },
  $defs: { signer: { type: 'object', properties: { email: { type: 'string' } } } },
};
const SIGNED = { description: 'A document was signed.', schema: SCHEMA, example: { document_id: 'doc_1' } };

describe.skipIf(lacks('postgres') || lacks('kafka'))('event types', () => {
  let topic: Topic;
  /** Types are changed on `admin`, and messages arrive at `server`, which is never told. */
  let admin: Server;
  let server: Server;
  const suffix = uniqueName('t');
  beforeAll(async () => {
    topic = await createTopic({ name: `prod.${suffix}.job.completed` });
    server = await startServer({ env: topic.env });
    admin = await startServer({ env: { DATABASE_URL: server.env.DATABASE_URL, ROLES: 'api' } });
  });

  const put = (name: string, definition: object) => admin.put(`/v1/event-types/${name}`, definition);
  async function newType(definition: object = SIGNED): Promise<string> {
    const name = `document.${uniqueName('t')}`;
    expect((await put(name, definition)).body).toMatchObject({ name, version: 1, built_in: false });
    return name;
  }
  const signed = (event: string, { id }: Customer, fields = {}) => ({
    event,
    account_id: id,
    id: uniqueName('e'),
    data: { document_id: 'd' },
    ...fields,
  });
  const publish = async (message: unknown, headers?: Record<string, string>) =>
    (await server.post('/v1/messages', message, { headers })).body;
  const cli = (args: string[], input?: unknown) =>
    runCli(args, {
      env: { PDFRELAY_URL: admin.url, PDFRELAY_API_KEY: ADMIN_KEY },
      input: input && JSON.stringify(input),
    });

  it('takes a new type at once in every process, to its own URL and to those who list it, and to nobody else', async () => {
    const customer = await newCustomer(server);
    expect(await publish(signed('document.unknown', customer))).toMatchObject({
      status: 400,
      errors: [{ field: 'event' }],
    });
    const event = await newType();
    expect(await publish(signed(event, customer))).toMatchObject({ status: 'skipped', reason: 'not_subscribed' });
    await customer.addEndpoint('/listed', { event_types: [event] });
    const message = signed(event, customer);
    const { data } = await publish([
      message,
      message,
      signed(event, customer, { webhook_url: `${customer.receiver.origin}/own` }),
    ]);
    expect(data.map(({ status }) => status)).toEqual(['accepted', 'duplicate', 'accepted']);

    await customer.received();
    expect(customer.receiver.requests.map(({ path }) => path).sort()).toEqual(['/listed', '/own']);
    expect(await customer.deliveries()).toHaveLength(2);
    expect(await server.list(`${customer.path}/deliveries?event=${event}`)).toHaveLength(2);
    expect(await server.list(`${customer.path}/messages`)).toHaveLength(3);
    expect((await server.get(`${customer.path}/feed`)).body.data).toMatchObject([{ event }, { event }, { event }]);
  });

  it('refuses a name that is no type, wherever one is given', async () => {
    const customer = await newCustomer(server);
    const [{ id, url }] = await server.list(`${customer.path}/endpoints`);
    const event = 'job.complted';
    for (const { body } of await Promise.all([
      server.post(`${customer.path}/endpoints`, { url, event_types: [event] }),
      server.patch(`${customer.path}/endpoints/${id}`, { event_types: [event] }),
      server.post(`${customer.path}/endpoints/${id}/test`, { event }),
      server.get(`${customer.path}/deliveries?event=${event}`),
      server.get(`${customer.path}/deliveries?event=${event}&job_id=a`),
      server.get(`${customer.path}/messages?event=${event}`),
      server.post('/v1/deliveries/retry', { status: 'failed', since: '2025-01-01', event }),
    ])) {
      expect(body).toMatchObject({ status: 400, detail: expect.stringContaining('job.completed') });
    }
  });

  it('owes a new type only to a disabled endpoint that lists it, and replays it to no other', async () => {
    const [event, customer] = [await newType(), await newCustomer(server, { endpoint: false })];
    const ids = [
      await customer.addEndpoint('/all', { enabled: false }),
      await customer.addEndpoint('/listed', { enabled: false, event_types: [event] }),
    ];
    await publish(signed(event, customer));
    expect((await server.get(`${customer.path}/undelivered`)).body.data).toMatchObject([{ endpoint_id: ids[1] }]);
    const counts = [];
    for (const id of ids) {
      await server.patch(`${customer.path}/endpoints/${id}`, { enabled: true });
      counts.push((await server.post(`${customer.path}/endpoints/${id}/replay`, { since: '2025-01-01' })).body.count);
    }
    expect(counts).toEqual([0, 1]);
  });

  it('cancels what waits of a new type when its endpoint is disabled', async () => {
    const [event, customer] = [await newType(), await newCustomer(server, { endpoint: false, script: 500 })];
    const id = await customer.addEndpoint('/listed', { event_types: [event] });
    await publish(signed(event, customer));
    await customer.receiver.waitFor(1);
    await server.patch(`${customer.path}/endpoints/${id}`, { enabled: false });
    await waitFor(async () => (await customer.deliveries())[0].status === 'cancelled');
  });

  it('needs an id of some kind, and counts no new type as an item of a batch', async () => {
    const [event, customer] = [await newType({ description: 'Anything.' }), await newCustomer(server)];
    expect(await publish(signed(event, customer, { id: null }))).toMatchObject({ errors: [{ field: 'id' }] });
    const ids = { batch_id: 'b', job_id: 'j' };
    expect(await publish(signed(event, customer, { id: null, data: ids, batch_size: 1 }))).toMatchObject({
      status: 'skipped',
    });
    expect((await server.get(`${customer.path}/batches/b`)).status).toBe(404);
    await publish(customer.job('j', { batch_size: 1 }, ids));
    expect((await server.get(`${customer.path}/batches/b`)).body).toMatchObject({
      status: 'completed',
      total_items: 1,
    });
  });

  it('reads a new type from every envelope', async () => {
    const [event, customer] = [await newType(), await newCustomer(server, { endpoint: false })];
    await customer.addEndpoint('/listed', { event_types: [event] });
    const data = { document_id: 'd' };
    const attributes = () => ({
      specversion: '1.0',
      type: `com.pdfrelay.${event}`,
      source: '/s',
      id: uniqueName('e'),
      accountid: customer.id,
    });
    const headers = () =>
      Object.fromEntries(Object.entries(attributes()).map(([name, value]) => [`ce-${name}`, value]));
    const outcomes = [
      await publish({ ...attributes(), data }),
      await publish(data, headers()),
      await publish(signed(event, customer), headers()),
      await publish({ ...attributes(), type: 'com.dapr.event.sent', data: signed(event, customer) }),
      await publish({
        eventType: event.toUpperCase().replace('.', '_'),
        payload: JSON.stringify(signed(undefined, customer)),
      }),
    ];
    expect(outcomes).toMatchObject(Array(5).fill({ status: 'accepted' }));
    expect(await customer.received()).toEqual(Array(5).fill({ event, timestamp: expect.any(String), data }));
  });

  it('sends the example as a test, as often as asked', async () => {
    const [event, customer] = [await newType(), await newCustomer(server, { endpoint: false })];
    const id = await customer.addEndpoint('/listed', { event_types: [event] });
    for (let i = 0; i < 2; i++) await server.post(`${customer.path}/endpoints/${id}/test`, {});
    expect(await customer.received()).toMatchObject(
      Array(2).fill({ event, data: { document_id: 'doc_1', test: true } }),
    );
  });

  it('delivers a misfit with warnings and counts it, and rejects it from the moment that the type is enforced', async () => {
    const [event, customer] = [await newType(), await newCustomer(server)];
    const odd = () => signed(event, customer, { data: { document_id: 7 }, webhook_url: customer.receiver.origin });
    const warnings = [{ field: 'data.document_id', message: 'must be string' }];
    const { id, ...outcome } = await publish(odd());
    expect(outcome).toMatchObject({ status: 'accepted', warnings });
    expect((await server.get(`${customer.path}/messages/${id}`)).body.warnings).toEqual(warnings);

    await put(event, { ...SIGNED, enforce: true });
    expect(await publish([signed(event, customer), odd(), customer.job('a')])).toMatchObject({
      data: [{ status: 'skipped' }, { status: 'rejected', errors: warnings }, { status: 'accepted' }],
    });
    expect(await scrape(server)).toMatchObject({
      [`schema_misfits_total{event="${event}"}`]: 1,
      'message_warnings_total{source="http"}': 0,
    });
    await put(event, SIGNED);
    expect(await publish(odd())).toMatchObject({ status: 'accepted' });
    expect(await customer.received()).toHaveLength(3);
  });

  it('refuses a change that could break a receiver unless it is meant, and makes an event of each change', async () => {
    const event = await newType();
    const broken = { description: 'Signed.', schema: { properties: { document_id: { type: 'integer' } } } };
    expect((await put(event, broken)).body).toMatchObject({
      status: 409,
      detail: expect.stringContaining(
        'document_id changes from string to integer; document_id is no longer required; signer is removed',
      ),
    });
    expect((await put(event, SIGNED)).body.version).toBe(1);
    const both = await Promise.all([
      put(event, { ...broken, breaking: true }),
      server.put(`/v1/event-types/${event}`, { ...broken, breaking: true }),
    ]);
    expect(both.map(({ body }) => body.version)).toEqual([2, 2]);
    const events = (await server.list('/v1/audit/events?type=EventTypeSaved')).filter(
      ({ data }) => data.name === event,
    );
    expect(events.map(({ data }) => data.breaking)).toEqual([undefined, true]);
  });

  it("keeps a built-in type's schema when it is changed, and the service's own types to itself", async () => {
    expect((await put('job.failed', { description: 'Failed.', enforce: true })).body).toMatchObject({
      version: 2,
      schema: { required: ['job_id'] },
    });
    const customer = await newCustomer(server);
    expect(await publish(customer.job('a', { event: 'job.failed' }, { error: 5 }))).toMatchObject({
      errors: [{ field: 'data.error' }],
    });
    await customer.addEndpoint('/alerts', { event_types: ['destination.failing'] });
    expect(await publish(signed('destination.failing', customer))).toMatchObject({ errors: [{ field: 'event' }] });
    for (const name of ['destination.failing', 'Document.Signed', 'signed'])
      expect((await put(name, SIGNED)).status).toBe(400);
  });

  it('takes in a rejected record once its type exists, and gives a topic the longest type that it ends in', async () => {
    const [customer, event] = [await newCustomer(server), `document.${uniqueName('t')}`];
    const webhook_url = customer.receiver.origin;
    const untyped = (id: string) => customer.job(id, { event: undefined, webhook_url });
    await topic.produce([signed(event, customer, { webhook_url }), untyped('before')]);
    await topic.consumed();
    await put(event, SIGNED);
    await put(`${suffix}.job.completed`, { description: 'Longer.' });
    await topic.produce([untyped('after')]);
    await topic.consumed();
    expect(
      (await admin.post('/v1/rejected-messages/redrive', { account_id: customer.id })).body.outcomes,
    ).toMatchObject({ accepted: 1 });
    expect((await customer.received()).map(({ event }) => event).sort()).toEqual(
      [event, 'job.completed', `${suffix}.job.completed`].sort(),
    );
  });

  it('describes a new type in the OpenAPI document, from which types can be generated', async () => {
    await server.get('/openapi.json');
    await put('invoice.paid', { ...SIGNED, deprecated: true });
    const { body: document } = await server.get('/openapi.json');
    expect(document.webhooks['invoice.paid'].post).toMatchObject({ summary: SIGNED.description, deprecated: true });
    const types = astToString(await openapiTS(document, { silent: true }));
    expect(types).toMatch(
      /InvoicePaidData: \{\s+document_id: string;\s+signer\?: components\["schemas"\]\["InvoicePaidData"\]\["\$defs"\]\["signer"\]/,
    );
  });

  it('finds and repairs a row that the events do not give', async () => {
    const [event, customer] = [await newType(), await newCustomer(server)];
    await server.query(
      `UPDATE event_types SET definition = replace(definition, '"enforce":false', '"enforce":true') WHERE name = $1`,
      [event],
    );
    await publish(signed(event, customer));
    const env = { ...server.env, KAFKA_BROKERS: undefined };
    expect(await runCli(['audit', 'verify'], { env })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('event_types row'),
    });
    expect((await runCli(['rebuild'], { env })).code).toBe(0);
    expect(await publish(signed(event, customer, { data: {} }))).toMatchObject({ status: 'skipped' });
  });

  it('keeps the catalogue in a file, and changes nothing if one type cannot be saved', async () => {
    const [event, file] = [await newType(), join(temporaryFolder('types'), 'types.json')];
    await cli(['event-types', 'pull', file]);
    expect((await cli(['event-types', 'push', file])).stdout).not.toMatch(/: (added|changed)/);
    const pulled = JSON.parse(readFileSync(file, 'utf8'));
    const edited = [
      { name: 'form.filled', description: 'Filled.' },
      ...pulled.map((type) => (type.name === event ? { ...type, schema: null } : type)),
    ];
    writeFileSync(file, `\ufeff${JSON.stringify(edited, null, 2).replaceAll('\n', '\r\n')}`);

    expect(await cli(['event-types', 'push', file])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/signer is removed.*--breaking/),
    });
    expect((await cli(['event-types', 'push', file, '--breaking', '--dry-run'])).stdout).toContain(
      'form.filled: would be added',
    );
    expect((await server.get('/v1/event-types/form.filled')).status).toBe(404);
    expect((await cli(['event-types', 'push', file, '--breaking'])).stdout).toContain(`${event}: changed, version 2`);
    expect((await cli(['event-types', 'list'])).stdout).toMatch(/form\.filled +1 +- +Filled\./);
  });

  it("fails a producer's check for a misfit, by the server, by a file, or by the built-in types", async () => {
    const [event, file] = [await newType(), join(temporaryFolder('types'), 'types.json')];
    const message = (data: object) => ({ event, account_id: 'a', id: '1', data });
    writeFileSync(file, JSON.stringify([{ name: event, ...SIGNED }]));
    const offline = (input: object, ...args: string[]) =>
      runCli(['publish', '--check', ...args], { input: JSON.stringify(input) });
    const misfit = {
      code: 1,
      stderr: expect.stringContaining('data.document_id: is required'),
      stdout: expect.stringContaining('1 not fitting'),
    };

    expect(await cli(['publish', '--check'], message({ document_id: 'd' }))).toMatchObject({ code: 0 });
    expect(await cli(['publish', '--check'], message({}))).toMatchObject(misfit);
    expect(await offline(message({}), '--catalogue', file)).toMatchObject(misfit);
    expect(
      await offline({
        event: 'job.completed',
        account_id: 'a',
        data: { job_id: 'j', downloadUrl: null, pages: 'three' },
      }),
    ).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('data.pages: must be integer'),
    });
  });
});
