import { beforeAll, describe, expect, it } from 'vitest';
import { createTopic, newCustomer, runCli, scrape, startServer, waitFor } from '../harness/index.js';
import type { Customer, Server, Topic } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { expectCleanHistory } from './history-is-clean.js';
import { refuseJobs } from './refuse-jobs.js';

const RECORDS = '/v1/rejected-messages';
const NO_ZONE = { timestamp: '2025-01-15T10:30:02' };

describe.skipIf(lacks('kafka', 'postgres'))('a rejected record', () => {
  let topic: Topic;
  let server: Server;
  let support: string;

  beforeAll(async () => {
    topic = await createTopic();
    server = await startServer({ env: topic.env });
    await server.process.waitForOutput(/consuming from Kafka/);
    support = (await server.post('/v1/api-keys', { role: 'support', name: 'Support' })).body.key;
  });

  /** Publishes these, and gives the records that they became, in the same order. */
  async function reject(...values: unknown[]): Promise<any[]> {
    await topic.produce(values);
    await topic.consumed();
    const records = (await server.list(`${RECORDS}?raw=false`)).slice(0, values.length);
    return records.sort((a, b) => a.offset - b.offset);
  }

  const read = async ({ id }: any) => (await server.get(`${RECORDS}/${id}?raw=false`)).body;
  const redrive = ({ id }: any, message?: unknown) => server.post(`${RECORDS}/${id}/redrive`, { message });
  const dismiss = ({ id }: any) => server.post(`${RECORDS}/${id}/dismiss`);
  const history = async ({ id, account_id }: any) =>
    (await server.list(`/v1/audit/events${account_id ? `?account_id=${account_id}` : ''}`)).filter(
      ({ stream }) => stream === id,
    );
  const statuses = async ({ id }: Customer) =>
    (await server.list(`${RECORDS}?raw=false&account_id=${id}`)).map(({ status }) => status).sort();

  it('keeps its key, headers and time sealed, shows the first two only to admins, and erases all three', async () => {
    const customer = await newCustomer(server);
    const value = JSON.stringify(customer.job('job_1', NO_ZONE));
    const headers = { trace: ['one', 'two'], constructor: 'odd', huge: 'x'.repeat(9000) };
    await topic.produceRecords([{ key: 'the-key', value, headers, timestamp: '1736937002500' }]);
    await topic.consumed();
    const [record] = await server.list(`${RECORDS}?account_id=${customer.id}`);

    expect(record).toMatchObject({
      status: 'open',
      kept: 'whole',
      raw: btoa(value),
      key: btoa('the-key'),
      headers: [
        { name: 'trace', value: btoa('one') },
        { name: 'trace', value: btoa('two') },
        { name: 'constructor', value: btoa('odd') },
      ],
      key_or_headers_cut_short: true,
      timestamp: '2025-01-15T10:30:02.500Z',
    });
    expect((await server.get(`${RECORDS}/${record.id}`)).body).toEqual({ ...record, message_text: value });
    const outline = {
      ...record,
      raw: undefined,
      key: undefined,
      headers: undefined,
      key_or_headers_cut_short: undefined,
    };
    expect((await server.get(`${RECORDS}/${record.id}`, { key: support })).body).toEqual(outline);
    expect(await read(record)).toEqual(outline);
    const [{ metadata }] = await server.query('SELECT metadata FROM rejected_messages WHERE account_id = $1', [
      customer.id,
    ]);
    expect(metadata.includes('trace')).toBe(false);

    await server.delete(`${customer.path}/payloads`);
    const erased = { kept: 'erased', raw: null, key: null, headers: null, timestamp: null };
    expect((await server.get(`${RECORDS}/${record.id}`)).body).toMatchObject(erased);
  });

  it('has the reading of its bytes recorded, once for each key', async () => {
    const customer = await newCustomer(server);
    const [first, second] = await reject(customer.job('job_1', NO_ZONE), customer.job('job_2', NO_ZONE));
    const reads = async () =>
      (await server.list(`/v1/audit/events?type=RawBytesRead&account_id=${customer.id}`)).map(({ data }) => data);

    await server.get(`${RECORDS}/${first.id}`, { key: support });
    await server.get('/v1/messages?job_id=job_1');
    expect(await reads()).toEqual([]);

    await server.get(`${RECORDS}/${first.id}`);
    await server.get(`${RECORDS}/${first.id}`);
    await server.get(`${RECORDS}?account_id=${customer.id}`);
    expect(await reads()).toEqual([{ message_ids: [first.id] }, { message_ids: [second.id] }]);
  });

  it('stays open when it is rejected again, and is closed and sent once it is corrected', async () => {
    const customer = await newCustomer(server);
    const [record] = await reject(customer.job('job_1', { ...NO_ZONE, id: 'm1' }));

    expect(await redrive(record)).toMatchObject({
      status: 200,
      body: { status: 'rejected', errors: [{ field: 'timestamp' }] },
    });
    expect((await redrive(record, { account_id: customer.id })).body.status).toBe('rejected');
    expect(await read(record)).toEqual(record);

    const { body: outcome } = await redrive(record, customer.job('job_1'));
    expect(outcome).toMatchObject({ status: 'accepted' });
    expect((await scrape(server))['messages_total{source="redrive",outcome="accepted"}']).toBe(1);
    expect(await customer.received()).toMatchObject([{ timestamp: `${record.timestamp.slice(0, 19)}Z` }]);
    expect(await read(record)).toMatchObject({ status: 'redriven', message_id: outcome.id });
    const actor = (await server.get('/v1/me')).body.id;
    expect(await history(record)).toMatchObject([
      { type: 'MessageRejected', actor: 'kafka' },
      { type: 'RecordRejectedAgain', actor, data: { corrected: false, reason: record.reason } },
      { type: 'RecordRejectedAgain', actor, data: { corrected: true } },
      { type: 'RecordRedriven', actor, data: { corrected: true, outcome: 'accepted', message_id: outcome.id } },
    ]);

    const publishedAgain = await server.post('/v1/messages', customer.job('job_1', { id: 'm1' }));
    expect(publishedAgain.body).toMatchObject({ status: 'duplicate', id: outcome.id });
    expect([(await redrive(record)).status, (await dismiss(record)).status]).toEqual([409, 409]);
  });

  it('is closed as a duplicate when its producer has published it again already', async () => {
    const customer = await newCustomer(server);
    const [record] = await reject(customer.job('job_1', NO_ZONE));
    const { id } = (await server.post('/v1/messages', customer.job('job_1'))).body;

    expect((await redrive(record, customer.job('job_1'))).body).toMatchObject({ status: 'duplicate', id });
    expect(await read(record)).toMatchObject({ status: 'redriven', message_id: id });
    expect(await customer.receivedJobs()).toEqual(['job_1']);
  });

  it('is sent once when several admins redrive it at once, each with another correction', async () => {
    const customer = await newCustomer(server);
    const [record] = await reject(customer.job('job_1', NO_ZONE));
    // The calls of one key take turns, so only those of different keys meet in the database.
    const admins = await Promise.all(
      ['a', 'b', 'c', 'd'].map(async (name) => (await server.post('/v1/api-keys', { role: 'admin', name })).body.key),
    );

    const replies = await Promise.all(
      admins.map((key, i) =>
        server.post(`${RECORDS}/${record.id}/redrive`, { message: customer.job(`job_${i}`) }, { key }),
      ),
    );

    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
    expect(await customer.received()).toHaveLength(1);
  });

  it('needs a message if it was cut short or erased, and that may be as large as any', async () => {
    const customer = await newCustomer(server);
    const [cut, erased] = await reject(
      customer.job('cut', { pad: 'x'.repeat(300_000) }),
      customer.job('erased', NO_ZONE),
    );
    expect(cut).toMatchObject({ kept: 'cut_short', account_id: customer.id });
    expect(await redrive(cut)).toMatchObject({ status: 409, body: { detail: expect.stringContaining('256 KiB') } });
    await server.delete(`${customer.path}/payloads`);
    expect(await redrive(erased)).toMatchObject({ status: 409, body: { detail: expect.stringContaining('erased') } });

    const large = { message: customer.job('cut', { pad: 'x'.repeat(150_000) }, { text: 'y'.repeat(90_000) }) };
    const reply = await server.post(`${RECORDS}/${cut.id}/redrive`, large, { headers: { 'idempotency-key': 'large' } });
    expect(reply.body).toMatchObject({ status: 'accepted' });
    await redrive(erased, customer.job('erased'));
    expect(await customer.receivedJobs()).toEqual(['cut', 'erased']);

    await server.delete(`${customer.path}/payloads`);
    expect(await read(cut)).toMatchObject({ account_id: customer.id, kept: 'erased' });
  });

  it('is dismissed once, and then cannot be redriven', async () => {
    const customer = await newCustomer(server);
    const [record] = await reject(customer.job('job_1', NO_ZONE));

    expect((await dismiss(record)).body).toEqual({ ...record, status: 'dismissed' });
    expect((await dismiss(record)).status).toBe(200);
    expect((await redrive(record, customer.job('job_1'))).status).toBe(409);
    expect((await history(record)).map(({ type }) => type)).toEqual(['MessageRejected', 'RecordDismissed']);
  });

  it('is found by its status, topic and time', async () => {
    const customer = await newCustomer(server);
    const [first] = await reject(customer.job('first', NO_ZONE));
    const [second] = await reject(customer.job('second', NO_ZONE));
    await dismiss(first);
    const found = async (query: string) =>
      (await server.list(`${RECORDS}?raw=false&account_id=${customer.id}&${query}`)).map(({ job_id }) => job_id);

    expect(await found('status=open')).toEqual(['second']);
    expect(await found('status=dismissed')).toEqual(['first']);
    expect(await found(`topic=${topic.name}`)).toEqual(['second', 'first']);
    expect(await found('topic=other')).toEqual([]);
    expect(await found(`since=${second.created_at}`)).toEqual(['second']);
    expect(await found(`until=${second.created_at}`)).toEqual(['first']);
  });

  it('is redriven and dismissed by a filter, after a dry run that says the same and changes nothing', async () => {
    const [customer, other] = [await newCustomer(server), await newCustomer(server)];
    const allow = await refuseJobs(server);
    await reject(customer.job('erased', NO_ZONE));
    await server.delete(`${customer.path}/payloads`);
    await reject(
      ...Array.from({ length: 120 }, (_, i) => customer.job(`bad_${i}`, NO_ZONE)),
      customer.job('refused_1'),
      customer.job('refused_2'),
      customer.job('refused_3', { webhook_url: 'not a URL' }),
      other.job('refused_4'),
    );
    const act = async (action: string, fields = {}) =>
      (await server.post(`${RECORDS}/${action}`, { account_id: customer.id, ...fields })).body;

    const stillRefused = { accepted: 0, skipped: 0, duplicate: 0, rejected: 123, incomplete: 1 };
    expect(await act('redrive')).toEqual({ count: 124, outcomes: stillRefused });
    await allow();
    await server.post('/v1/messages', customer.job('refused_2'));

    const expected = { count: 124, outcomes: { accepted: 1, skipped: 1, duplicate: 1, rejected: 120, incomplete: 1 } };
    expect(await act('redrive', { dry_run: true })).toEqual({ ...expected, as_of: expect.any(String) });
    const { count, as_of } = await act('dismiss', { dry_run: true });
    expect(count).toBe(124);
    expect(await customer.receivedJobs()).toEqual(['refused_2']);
    expect(await server.list(`/v1/audit/events?type=RecordRejectedAgain&account_id=${customer.id}`)).toHaveLength(123);

    await reject({ account_id: customer.id, event: 'came after the count' });
    expect(await act('redrive', { as_of })).toEqual(expected);
    expect(await customer.receivedJobs()).toEqual(['refused_1', 'refused_2']);
    expect(await act('dismiss', { status: 'open', as_of })).toEqual({ count: 121 });
    expect(await statuses(customer)).toEqual([...Array(121).fill('dismissed'), 'open', ...Array(3).fill('redriven')]);
    expect(await statuses(other)).toEqual(['open']);
  });

  it('refuses a call that is malformed, names no record, or is not from an admin', async () => {
    const [{ id }] = await reject('not JSON');
    const fault = async (path: string, body: unknown) =>
      (await server.post(RECORDS + path, body)).body.errors?.[0].field;

    expect(await fault(`/${id}/redrive`, { message: 'text' })).toBe('message');
    expect(await fault('/dismiss', { topik: 'x' })).toBe('topik');
    expect(await fault('/dismiss', { dry_run: 'true' })).toBe('dry_run');
    expect(await fault('/dismiss', { status: 'redriven' })).toBe('status');
    expect(await fault('/redrive', { since: '2025-02-01', until: '2025-01-01' })).toBe('until');
    expect((await server.get(`${RECORDS}?raw=no`)).status).toBe(400);
    for (const unknown of ['nothing', `rej_${'0'.repeat(32)}`]) {
      const replies = [
        await server.get(`${RECORDS}/${unknown}`),
        await redrive({ id: unknown }),
        await dismiss({ id: unknown }),
      ];
      expect(replies.map(({ status }) => status)).toEqual([404, 404, 404]);
    }
    for (const path of ['/redrive', '/dismiss', `/${id}/redrive`, `/${id}/dismiss`]) {
      expect((await server.post(RECORDS + path, {}, { key: support })).status).toBe(403);
    }
  });

  it('keeps nothing of a closed account but its ids, and nor does a valid message', async () => {
    const customer = await newCustomer(server);
    await server.post('/v1/messages', customer.job('item_1', { batch_size: 2 }, { batch_id: 'b' }));
    await customer.received();
    expect((await server.delete(customer.path)).status).toBeLessThan(300);

    const [record] = await reject(customer.job('bad', NO_ZONE));
    const ownUrl = { webhook_url: `${customer.receiver.origin}/own` };
    const { body: late } = await server.post('/v1/messages', customer.job('item_2', ownUrl, { batch_id: 'b' }));

    expect(late).toMatchObject({ status: 'skipped', reason: 'account_closed', delivery_ids: [] });
    expect((await server.get(`${RECORDS}/${record.id}`)).body).toMatchObject({
      raw: null,
      headers: null,
      timestamp: null,
      status: 'dismissed',
    });
    const skipped = await server.list(`/v1/audit/events?type=MessageSkipped&account_id=${customer.id}`);
    expect(skipped.map(({ data }) => data.event).sort()).toEqual(['batch.completed', 'job.completed']);
    expect(JSON.stringify(skipped)).not.toContain(customer.receiver.origin);
    const ids = skipped.map(({ stream }) => stream.slice(4));
    expect(await server.query('SELECT FROM bodies WHERE message_id = ANY($1::uuid[])', [ids])).toEqual([]);
    // Closing erases again for a minute, so that a missing body alone would not show that none was stored.
    const erasures = await server.list(`/v1/audit/events?type=PayloadsErased&account_id=${customer.id}`);
    for (const id of [...ids, record.id]) expect(JSON.stringify(erasures)).not.toContain(id);
  });

  it("leaves the work lists with its account's open batches when that is closed", async () => {
    const customer = await newCustomer(server);
    const item = (batch_id: string) => customer.job(`of_${batch_id}`, { batch_size: 2 }, { batch_id });
    await server.post('/v1/messages', item('before'));
    await reject(customer.job('before', NO_ZONE));

    expect((await server.delete(customer.path)).status).toBe(204);
    await server.post('/v1/messages', item('after'));
    await reject(customer.job('after', NO_ZONE));

    expect(await statuses(customer)).toEqual(['dismissed', 'dismissed']);
    expect(await server.list(`/v1/batches?account_id=${customer.id}`)).toEqual([]);
  });

  it('that is not JSON is erased with the account that its text or its key names', async () => {
    const { id, path } = await newCustomer(server);
    await topic.produceRecords([
      { value: Buffer.from(`{"account_id": "${id}", "data": {"job`) },
      { key: id, value: Buffer.from('<job/>') },
      { key: 'job_7', value: Buffer.from('<job/>') },
    ]);
    await topic.consumed();

    await server.delete(path);

    const records = (await server.list(`${RECORDS}?raw=false`)).slice(0, 3);
    expect(records.map(({ account_id, kept }) => `${account_id} ${kept}`).sort()).toEqual([
      `${id} erased`,
      `${id} erased`,
      'null whole',
    ]);
  });

  it.each(['first', 'second', 'second, beforehand'])(
    'is erased when it has been corrected to another account, and the %s is closed',
    async (which) => {
      const [first, second] = [await newCustomer(server), await newCustomer(server)];
      const [record] = await reject(first.job('job_1', NO_ZONE));
      if (which.endsWith('beforehand')) {
        await server.delete(second.path);
        await server.query('DELETE FROM closings WHERE account_id = $1', [second.id]);
      }

      await redrive(record, second.job('job_1'));
      if (!which.endsWith('beforehand')) await server.delete((which === 'first' ? first : second).path);

      await waitFor(async () => (await read(record)).kept === 'erased');
      expect(await read(record)).toMatchObject({ account_id: second.id });
    },
  );

  it('names a key of data in its reason only until it is erased, and never in history or the log', async () => {
    const customer = await newCustomer(server);
    const [record] = await reject(customer.job('job_1', {}, { 'ann@example.com': { owes: [2 ** 60] } }));
    await redrive(record);
    expect(record.reason).toMatch(/^data\["ann@example.com"\]\.owes\[0\]: is beyond/);

    await server.delete(`${customer.path}/payloads`);

    const reason = expect.stringMatching(/^a number in data: is beyond/);
    expect(await read(record)).toMatchObject({ reason });
    expect(await history(record)).toMatchObject([{ data: { reason } }, { data: { reason } }]);
    expect(server.process.output).toContain('a number in data');
    expect(server.process.output).not.toContain('ann@example.com');
  });

  it('leaves a history that verifies after all of this, and after a rebuild', async () => {
    await expectCleanHistory(server);
    expect((await runCli(['rebuild'], { env: server.env })).code).toBe(0);
    await expectCleanHistory(server);
  });
});
