import { beforeAll, describe, expect, it } from 'vitest';
import { createTopic, newCustomer, startServer, type Customer, type Server, type Topic } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { expectCleanHistory } from './history-is-clean.js';

describe.skipIf(lacks('kafka', 'postgres'))("a message's source", () => {
  let topic: Topic;
  let server: Server;

  beforeAll(async () => {
    topic = await createTopic({ partitions: 3 });
    server = await startServer({ env: topic.env });
  });

  async function produce(partition: number, ...values: object[]): Promise<void> {
    await topic.produceRecords(values.map((value) => ({ partition, value: JSON.stringify(value) })));
    await topic.consumed();
  }
  const at = (partition: number, offset: number) => ({ topic: topic.name, partition, offset: String(offset) });
  const messagesOf = ({ id }: Pick<Customer, 'id'>) => server.list(`/v1/accounts/${id}/messages`);
  const sourcesOf = async (account: Pick<Customer, 'id'>) =>
    Object.fromEntries((await messagesOf(account)).map((one) => [one.job_id ?? one.event, one.source]));

  it('is the record that first held it, accepted or skipped, and null over HTTP', async () => {
    const customer = await newCustomer(server);
    const nowhere = { ...customer.job('job_2'), account_id: 'acct_nowhere' };
    await produce(1, customer.job('job_1'), nowhere, customer.job('job_1'));
    await server.post('/v1/messages', customer.job('job_3'));

    expect(await sourcesOf(customer)).toEqual({ job_1: at(1, 0), job_3: null });
    const [skipped] = await messagesOf({ id: 'acct_nowhere' });
    const { body } = await server.get(`/v1/accounts/acct_nowhere/messages/${skipped.id}`);
    expect(body).toMatchObject({ status: 'skipped', source: at(1, 1) });
  });

  it("is shown to staff, and in nothing that the customer's key reads", async () => {
    const customer = await newCustomer(server);
    await produce(0, customer.job('job_1'));
    await customer.received();
    const [{ id, delivery_ids, source }] = await messagesOf(customer);
    const { key } = (await server.post('/v1/api-keys', { role: 'account', account_id: customer.id })).body;

    expect(source).toMatchObject({ topic: topic.name });
    for (const path of ['messages', `messages/${id}`, 'deliveries', `deliveries/${delivery_ids[0]}`, 'feed']) {
      const { status, body } = await server.get(`${customer.path}/${path}`, { key });
      expect(status).toBe(200);
      expect(JSON.stringify(body)).not.toContain(topic.name);
    }
  });

  it('is the rejected record for a message that an admin redrives', async () => {
    const customer = await newCustomer(server);
    await produce(2, customer.job('job_1', { timestamp: 'soon' }));
    const [record] = await server.list(`/v1/rejected-messages?account_id=${customer.id}`);
    await server.post(`/v1/rejected-messages/${record.id}/redrive`, { message: customer.job('job_1') });

    expect(await sourcesOf(customer)).toEqual({ job_1: at(2, 0) });
  });

  it('is null for the batch.completed that the service makes', async () => {
    const customer = await newCustomer(server);
    await produce(1, { ...customer.job('job_1'), batch_size: 1, data: { job_id: 'job_1', batch_id: 'b_1' } });

    expect(await sourcesOf(customer)).toEqual({ job_1: at(1, 3), 'batch.completed': null });
    await expectCleanHistory(server);
  });
});
