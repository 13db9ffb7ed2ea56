import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { uniqueName } from '../harness/index.js';
import { bodyOf, receiverThatAnswers, refusal, useService } from './service.js';

// No dispatch role, so a delivery's status changes only when a test cancels it.
const service = useService({ ROLES: 'api' });

/** The ids of a list, read a few at a time, with `between` run after each page. */
async function pageThrough(path: string, limit: number, between?: (last: any) => Promise<unknown>): Promise<string[]> {
  const ids: string[] = [];
  for (let cursor = ''; ;) {
    const page = await bodyOf(200, service.api.get(`${path}&limit=${limit}${cursor}`));
    ids.push(...page.data.map(({ id }: any) => id));
    if (page.next_cursor === null) return ids;
    expect(page.data).toHaveLength(limit);
    await between?.(page.data.at(-1));
    cursor = `&cursor=${encodeURIComponent(page.next_cursor)}`;
  }
}

describe('paging', () => {
  test('neither repeats nor skips among deliveries of one instant, while others arrive and statuses change', async () => {
    const account = await service.newAccount();
    await account.addEndpoint();
    await account.addEndpoint();
    const outcomes = await account.publishMany(30);
    const newestFirst = outcomes.flatMap(({ delivery_ids }) => delivery_ids).reverse();
    const listed = await service.api.list(`${account.path}/deliveries`);
    expect(new Set(listed.map(({ created_at }) => created_at)).size).toBe(1);

    const paged = await pageThrough(`${account.path}/deliveries?`, 7, async (last) => {
      await account.publishMany(2);
      const next = newestFirst[newestFirst.indexOf(last.id) + 1];
      for (const id of [last.id, next]) await bodyOf(202, service.api.post(`${account.path}/deliveries/${id}/cancel`));
    });
    expect(paged).toEqual(newestFirst);
    const messages = await pageThrough(`${account.path}/messages?`, 4, () => account.publish());
    expect(messages.slice(-30)).toEqual(outcomes.map(({ id }) => id).reverse());
    expect(new Set(messages).size).toBe(messages.length);
  });

  test('holds for accounts that one request created, and for endpoints and keys', async () => {
    const stem = uniqueName('twin');
    const names = ['a', 'B', 'c_1', 'c:2', 'c.3'].map((letter) => `${stem}_${letter}`);
    const messages = names.map((account_id) => ({ event: 'job.completed', account_id, data: { job_id: 'job_1' } }));
    await bodyOf(202, service.api.post('/v1/messages', messages));
    expect(await pageThrough(`/v1/accounts?q=${stem}`, 2)).toEqual(names.sort().reverse());

    const account = await service.newAccount();
    const [endpoints, keys]: string[][] = [[], []];
    for (let i = 0; i < 4; i++) {
      endpoints.unshift((await account.addEndpoint()).id);
      keys.unshift((await service.newKey('account', account)).id);
    }
    expect(await pageThrough(`${account.path}/endpoints?`, 2)).toEqual(endpoints);
    expect(await pageThrough(`/v1/api-keys?account_id=${account.id}`, 3)).toEqual(keys);
  });
});

describe('filters', () => {
  test('in any combination give exactly the rows that match, in order', async () => {
    const account = await service.newAccount();
    const endpoints = [await account.addEndpoint(), await account.addEndpoint(200, { event_types: ['job.failed'] })];
    const { url } = await receiverThatAnswers(200);
    const events = ['job.completed', 'job.failed', 'batch.item.completed'];
    for (let i = 0; i < 36; i++) {
      const data = { job_id: `job_${i % 5}`, batch_id: i % 3 === 2 || i % 4 ? `batch_${i % 2}` : undefined };
      const fields = { id: `key_${i}`, event: events[i % 3], data, webhook_url: i % 7 ? undefined : url };
      const { id, delivery_ids } = await account.publish(fields);
      const cancel = i % 4 === 1 && delivery_ids[0];
      if (cancel) await bodyOf(202, service.api.post(`${account.path}/deliveries/${cancel}/cancel`));
      const resend = { endpoint_id: endpoints[1].id };
      if (i % 8 === 2) await bodyOf(202, service.api.post(`${account.path}/messages/${id}/resend`, resend));
    }
    await bodyOf(204, service.api.delete(endpoints[1].path));

    for (const list of ['deliveries', 'messages']) {
      const all = (await service.api.list(`${account.path}/${list}`)).map((row) => ({
        ...row,
        destination: row.endpoint_id ? 'endpoint' : 'webhook_url',
      }));
      const valuesOf = (field: string) => fc.constantFrom(...all.map((row) => row[field]).filter(Boolean));
      const fields = [
        'status',
        'event',
        'job_id',
        'batch_id',
        ...(list === 'deliveries' ? ['endpoint_id', 'message_id', 'destination'] : []),
      ];
      const model = Object.fromEntries(fields.map((field) => [field, valuesOf(field)]));
      const filters = fc
        .tuple(
          fc.record<any>({ ...model, since: valuesOf('created_at'), until: valuesOf('created_at') }),
          fc.subarray([...fields, 'since', 'until'], { maxLength: 3 }),
        )
        .map(([values, names]) => Object.fromEntries(names.map((name) => [name, values[name]])))
        .filter(({ since, until }) => !(since > until));
      expect(all.length).toBeGreaterThan(35);

      const property = fc.asyncProperty(filters, fc.constantFrom(5, 12, 30), async (filter, limit) => {
        const { since = '', until = '~', ...equal } = filter;
        const wanted = all
          .filter((row) => row.created_at >= since && row.created_at < until)
          .filter((row) => Object.entries(equal).every(([field, value]) => row[field] === value));
        const found = await pageThrough(`${account.path}/${list}?${new URLSearchParams(filter)}`, limit);
        expect(found).toEqual(wanted.map(({ id }) => id));
      });
      await fc.assert(property, { seed: 7, numRuns: 50 });
    }
  });
});

describe('"what happened to job X?"', () => {
  test('needs only the id, whichever account has it, and says why nothing was sent', async () => {
    const [served, unsubscribed, bare] = await Promise.all([1, 2, 3].map(() => service.newAccount()));
    await served.addEndpoint();
    await unsubscribed.addEndpoint(200, { event_types: ['job.failed'] });
    const data = { job_id: `${uniqueName('job')} /?&é😀`, batch_id: uniqueName('batch') };
    const { delivery_ids } = await served.publish({ data });
    await unsubscribed.publish({ data });
    await bare.publish({ data });
    await bare.publish({ data, id: 'again', webhook_url: 'ftp://localhost/hook' });

    const found = await service.api.list(`/v1/messages?${new URLSearchParams({ job_id: data.job_id })}`);
    expect(found).toMatchObject([
      {
        account_id: bare.id,
        status: 'skipped',
        reason: 'invalid_webhook_url',
        detail: expect.stringContaining('https'),
      },
      { account_id: bare.id, status: 'skipped', reason: 'no_endpoint', detail: expect.any(String), delivery_ids: [] },
      { account_id: unsubscribed.id, status: 'skipped', reason: 'not_subscribed' },
      { account_id: served.id, status: 'accepted', reason: null, detail: null, delivery_ids },
    ]);
    expect(await service.api.list(`/v1/messages?batch_id=${data.batch_id}`)).toEqual(found);
    expect(await bodyOf(200, service.api.get(`${bare.path}/messages/${found[1].id}`))).toMatchObject({
      ...found[1],
      payload: { data },
    });
    expect(await refusal(service.api.get('/v1/messages'))).toEqual({ job_id: expect.stringContaining('batch_id') });
  });

  test('one search takes any id, in all accounts or in one, and says what became of the job', async () => {
    const [account, other] = [await service.newAccount(), await service.newAccount()];
    const endpoint = await account.addEndpoint();
    const data = { job_id: uniqueName('job'), batch_id: uniqueName('batch') };
    const { id, delivery_ids } = await account.publish({ data });
    await account.publish();
    await bodyOf(202, service.api.post(`${account.path}/deliveries/${delivery_ids[0]}/cancel`));
    const search = (path: string, q: string) => service.api.list(`${path}/messages?${new URLSearchParams({ q })}`);

    const deliveries = [{ id: delivery_ids[0], endpoint_id: endpoint.id, status: 'cancelled' }];
    for (const q of [data.job_id, data.batch_id, id, ` ${delivery_ids[0]}\n`]) {
      expect(await search('/v1', q)).toMatchObject([{ id, deliveries }]);
      expect(await search(account.path, q)).toMatchObject([{ id, deliveries }]);
      expect(await search(other.path, q)).toEqual([]);
    }
    expect(await search('/v1', `dlv_${'0'.repeat(32)}`)).toEqual([]);
    expect(await refusal(service.api.get('/v1/messages?q=a&job_id=b'))).toHaveProperty('q');

    // One text can name a job, a batch and a message at once.
    const namesakes = [id];
    for (const data of [{ job_id: id }, { job_id: 'job_1', batch_id: id }, { job_id: id, batch_id: id }]) {
      namesakes.unshift((await other.publish({ data })).id);
    }
    expect(await pageThrough(`/v1/messages?q=${id}`, 1)).toEqual(namesakes);
  });

  test('skipped messages are counted over the whole period, with those that were resent', async () => {
    const account = await service.newAccount();
    const [first] = await account.publishMany(15);
    const { id: endpoint_id } = await account.addEndpoint();
    await account.publish();
    await account.publish({ webhook_url: 'ftp://localhost/hook' });
    for (let i = 0; i < 2; i++) {
      await bodyOf(202, service.api.post(`${account.path}/messages/${first.id}/resend`, { endpoint_id }));
    }

    expect(await bodyOf(200, service.api.get(`${account.path}/stats/skipped`))).toEqual({
      total: 16,
      capped: false,
      reasons: [
        { reason: 'no_endpoint', count: 15, resent: 1 },
        { reason: 'not_subscribed', count: 0, resent: 0 },
        { reason: 'filtered', count: 0, resent: 0 },
        { reason: 'invalid_webhook_url', count: 1, resent: 0 },
      ],
    });
    const before = await bodyOf(200, service.api.get(`${account.path}/stats/skipped?until=2025-01-15`));
    expect(before).toMatchObject({ total: 0 });
    await bodyOf(404, service.api.get('/v1/accounts/nobody/stats/skipped'));
  });

  test("a batch's tally grows with its items, and names the message that closed it", async () => {
    const account = await service.newAccount();
    const batch_id = 'batch 1/ü';
    const path = `${account.path}/batches/${encodeURIComponent(batch_id)}`;
    await bodyOf(404, service.api.get(path));

    await account.publish({ batch_size: 2, data: { batch_id, job_id: 'job_1' } });
    const times = { created_at: expect.any(String), updated_at: expect.any(String) };
    const open = {
      ...times,
      account_id: account.id,
      batch_id,
      batch_size: 2,
      total_items: 1,
      completed_items: 1,
      failed_items: 0,
      missing_items: 1,
    };
    expect(await bodyOf(200, service.api.get(path))).toEqual({ ...open, status: 'open', message_id: null });

    await account.publish({ event: 'job.failed', data: { batch_id, job_id: 'job_2' } });
    const [{ id: message_id }] = await service.api.list(`${account.path}/messages?event=batch.completed`);
    const closed = { ...open, total_items: 2, failed_items: 1, missing_items: 0, status: 'completed', message_id };
    expect(await bodyOf(200, service.api.get(path))).toEqual(closed);
  });
});
