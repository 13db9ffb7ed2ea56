import { hash } from 'node:crypto';
import { CreateBucketCommand, GetObjectCommand, ListObjectsV2Command } from '@aws-sdk/client-s3';
import { CreateQueueCommand, type Message, ReceiveMessageCommand, type SQSClient } from '@aws-sdk/client-sqs';
import { Webhook } from 'standardwebhooks';
import { beforeAll, describe, expect, it } from 'vitest';
import { verifyReceipt } from '../../libs/client/src/receipt/index.js';
import { PUBLIC_KEY } from '../audit/scene.js';
import { change, customerWith, firstAttempt } from '../connecting/scene.js';
import { startTinyproxy, type Tinyproxy } from '../connecting/tinyproxy.js';
import { runCli, type Server, startServer, uniqueName, waitFor } from '../harness/index.js';
import { type Minio, startMinio } from '../harness/minio.js';
import { lacks } from '../harness/needs.js';
import { bodyOf, type Customer, hmac, lastingReceiver } from '../sending/customer.js';
import { MOTO_KEYS, startMoto } from './moto.js';

describe.skipIf(lacks('postgres', 'tinyproxy', 'minio', 'moto_server'))('through the egress proxy', () => {
  let server: Server;
  let proxy: Tinyproxy;
  let minio: Minio;
  let sqs: SQSClient;

  beforeAll(async () => {
    [proxy, minio, sqs] = await Promise.all([startTinyproxy(), startMinio(), startMoto()]);
    // The service has an identity of its own that MinIO would accept.
    server = await startServer({ env: { ...minio.env, EGRESS_PROXY: proxy.url, RETRY_SCHEDULE: '50ms,1h' } });
  }, 120_000);

  const publish = async (customer: Customer, data: object, url?: string): Promise<string> =>
    bodyOf(await server.post('/v1/messages', customer.message(url, data))).delivery_ids[0];

  describe('a template', () => {
    it('is used as it is at each attempt, signed as sent, and named in the receipt', async () => {
      const receiver = await lastingReceiver([500, 500, 200]);
      const { customer, endpoint } = await customerWith(server, receiver.url, { template: { n: '{{data.page}}' } });
      const id = await publish(customer, { pages: 3, name: 'é"' });
      await customer.until(id, 'retrying', 2);
      await change(server, endpoint, { template: { n: '{{data.pages}}', text: 'File {{data.name}}' } });
      await customer.act(id, 'retry');
      await customer.until(id, 'succeeded');

      const [first, , { body, headers }] = receiver.requests;
      expect(first.json).toEqual({ n: null });
      expect(headers['x-pdfrelay-signature']).toBe(hmac(await customer.secret(), body));
      expect(new Webhook(await customer.secret()).verify(body, headers)).toEqual({ n: 3, text: 'File é"' });
      expect(headers['x-pdfrelay-dedup-key']).toBe(first.headers['x-pdfrelay-dedup-key']);

      const receipt = JSON.stringify(bodyOf(await server.get(`${customer.path}/deliveries/${id}/receipt`)));
      const { events, reshaped, proves } = await verifyReceipt(receipt, { publicKey: PUBLIC_KEY });
      const digests = receiver.requests.map((request) => hash('sha256', request.body));
      expect(events.flatMap(({ data }) => data.sent_sha256 ?? [])).toEqual(digests);
      expect(reshaped).toBe(true);
      expect(proves.join()).not.toContain('body of every attempt');
      const { stdout } = await runCli(['receipt', 'verify', '-', '--public-key', PUBLIC_KEY], { input: receipt });
      expect(stdout).toMatch(new RegExp(`^OK.*was reshaped[^]*attempt 3 .*${digests[2]}[^]*before it was reshaped:`));
    });

    it('fails the attempt when its result is over 100 KiB, until it is taken away', async () => {
      const receiver = await lastingReceiver();
      const { customer, endpoint } = await customerWith(server, receiver.url, { template: ['{{data}}', '{{data}}'] });
      const id = await publish(customer, { text: 'x'.repeat(60_000) });
      const { attempts } = await customer.until(id, 'retrying', 2);
      expect(attempts[0]).toMatchObject({ status_code: null, error_message: expect.stringContaining('over 100 KiB') });
      expect(receiver.requests).toEqual([]);

      await change(server, endpoint, { template: null });
      await customer.act(id, 'retry');
      await customer.until(id, 'succeeded');
      expect(receiver.requests[0].json.event).toBe('job.completed');
      expect(JSON.stringify(await customer.history(id))).not.toContain('sent_sha256');
    });

    it("does not touch a request's own URL", async () => {
      const receiver = await lastingReceiver();
      const { customer } = await customerWith(server, receiver.url, { type: 'slack', template: { text: 'x' } });
      await customer.until(await publish(customer, { pages: 3 }, receiver.url), 'succeeded');
      expect(receiver.requests[0].json).toMatchObject({ event: 'job.completed', data: { pages: 3 } });
    });
  });

  describe('a chat', () => {
    it.each([
      ['slack', 200, 'ok', /^\{"text":"Job completed: job/],
      ['teams', 202, '', /^\{"type":"message","attachments".*Job completed: job/],
    ])('in %s gets a message', async (type, status, body, message) => {
      const receiver = await lastingReceiver({ status, body });
      const { customer } = await customerWith(server, `${receiver.url}?sig=1`, { type });
      expect(await firstAttempt(customer)).toMatchObject({ outcome: 'succeeded' });
      expect(receiver.requests[0].path).toBe('/hook?sig=1');
      expect(receiver.requests[0].body.toString()).toMatch(message);
    });

    it.each([
      ['slack', 410, 'channel_is_archived', /^Slack answered 410 \(channel_is_archived\)\. The channel is archived/],
      ['slack', 500, 'Free text, with a secret', /^Slack answered 500\. Check the URL, and the answer's body\.$/],
      ['teams', 400, '{"error":{"code":"WorkflowTriggerIsNotEnabled","message":"…"}}', /workflow is turned off/],
      ['teams', 200, 'Microsoft Teams endpoint returned HTTP error 429 with ContextId', /Teams refused with 429/],
    ])('in %s that answers %i fails with the reason', async (type, status, body, reason) => {
      const { customer } = await customerWith(server, (await lastingReceiver({ status, body })).url, { type });
      expect(await firstAttempt(customer)).toMatchObject({
        outcome: 'failed',
        error_message: expect.stringMatching(reason),
        response_body: body,
      });
    });
  });

  describe('a queue', () => {
    async function createQueue(QueueName: string): Promise<string> {
      const Attributes = QueueName.endsWith('.fifo') ? { FifoQueue: 'true' } : {};
      return (await sqs.send(new CreateQueueCommand({ QueueName, Attributes }))).QueueUrl!;
    }

    async function receive(QueueUrl: string): Promise<Message[]> {
      const all = { MessageAttributeNames: ['All'], MessageSystemAttributeNames: ['All' as const] };
      return (await sqs.send(new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10, ...all }))).Messages ?? [];
    }

    it('gets the body, with attributes that verify it, even with characters that SQS forbids', async () => {
      const url = await createQueue(uniqueName('queue'));
      const { customer } = await customerWith(server, url, { type: 'sqs', aws: MOTO_KEYS });
      await customer.until(await publish(customer, { name: 'é😀<&>\uffff' }), 'succeeded');

      const [{ Body = '', MessageAttributes = {} }] = await receive(url);
      const headers = Object.fromEntries(
        Object.entries(MessageAttributes).map(([name, it]) => [name, it.StringValue!]),
      );
      expect(Body).not.toContain('\uffff');
      expect(new Webhook(await customer.secret()).verify(Body, headers)).toMatchObject({
        data: { name: 'é😀<&>\uffff' },
      });
      expect(headers['X-PdfRelay-Signature']).toBe(hmac(await customer.secret(), Body));
      expect(proxy.tunnels).toContain(new URL(url).host);
    });

    it('that is FIFO gets each message once and in order, though the first answer is lost', async () => {
      const url = await createQueue(`${uniqueName('queue')}.fifo`);
      const { origin, pathname } = new URL(url);
      const lossy = await lastingReceiver(async ({ headers, body }, index) => {
        const passed = ['authorization', 'content-type', 'x-amz-target'].map((name) => [name, headers[name]]);
        const answer = await fetch(origin, {
          method: 'POST',
          headers: Object.fromEntries(passed),
          body: body.toString(),
        });
        return index === 0 ? 'reset' : { status: answer.status, body: await answer.text() };
      });
      const fields = { type: 'sqs', aws: MOTO_KEYS, template: { n: '{{data.n}}' } };
      const { customer } = await customerWith(server, lossy.origin + pathname, fields);
      const messages = [1, 2, 3].map((n) => customer.message(undefined, { n }));
      const { data } = bodyOf(await server.post('/v1/messages', messages));
      await customer.until(data[2].delivery_ids[0], 'succeeded');

      const received = await receive(url);
      expect(lossy.requests).toHaveLength(4);
      expect(received.map(({ Body }) => Body)).toEqual(['{"n":1}', '{"n":2}', '{"n":3}']);
      expect(received[0].Attributes).toMatchObject({
        MessageGroupId: customer.id,
        MessageDeduplicationId: received[0].MessageAttributes?.['X-PdfRelay-Dedup-Key'].StringValue,
      });
    });

    it('that does not exist fails with that reason', async () => {
      const url = `${await createQueue(uniqueName('queue'))}-gone`;
      const { customer } = await customerWith(server, url, { type: 'sqs', aws: MOTO_KEYS });
      expect((await firstAttempt(customer)).error_message).toMatch(/^SQS answered 400 .*The queue does not exist/);
    });
  });

  describe('a bucket', () => {
    const keys = () => ({
      region: minio.env.AWS_REGION,
      access_key_id: minio.env.AWS_ACCESS_KEY_ID,
      secret_access_key: minio.env.AWS_SECRET_ACCESS_KEY,
    });

    async function createBucket(): Promise<string> {
      const Bucket = uniqueName('bucket').replaceAll('_', '-');
      await minio.client.send(new CreateBucketCommand({ Bucket, ObjectLockEnabledForBucket: true }));
      return Bucket;
    }

    const namesIn = async (Bucket: string) =>
      ((await minio.client.send(new ListObjectsV2Command({ Bucket }))).Contents ?? []).map(({ Key }) => Key);

    it.each(['', '/pdfs', "/é +(a)=b's/2025/"])(
      'gets one object under %j, however often it is sent',
      async (prefix) => {
        const Bucket = await createBucket();
        const fields = { type: 's3', aws: keys(), headers: { 'x-amz-meta-team': 'billing' } };
        const { customer } = await customerWith(server, `${minio.origin}/${Bucket}${prefix}`, fields);
        const id = await publish(customer, { name: 'é😀' });
        await customer.until(id, 'succeeded');

        const [Key] = await namesIn(Bucket);
        const { Body, Metadata = {}, ContentType } = await minio.client.send(new GetObjectCommand({ Bucket, Key }));
        expect(`/${Key}`).toBe(`${prefix.replace(/\/$/, '')}/${Metadata['x-pdfrelay-dedup-key']}.json`);
        expect([ContentType, Metadata.team]).toEqual(['application/json', 'billing']);
        expect(new Webhook(await customer.secret()).verify(await Body!.transformToString(), Metadata)).toMatchObject({
          data: { name: 'é😀' },
        });
        expect(proxy.tunnels).toContain(new URL(minio.origin).host);

        await customer.act(id, 'retry');
        expect((await customer.until(id, 'succeeded', 2)).attempts).toMatchObject(Array(2).fill({ status_code: 200 }));
        expect(await namesIn(Bucket)).toEqual([Key]);
      },
    );

    it("is written with the endpoint's key alone, and holds its order until a wrong one is corrected", async () => {
      const Bucket = await createBucket();
      const fields = { type: 's3', ordered: true, aws: { ...keys(), secret_access_key: 'not-the-password' } };
      const { customer, endpoint } = await customerWith(server, `${minio.origin}/${Bucket}`, fields);
      const [first, second] = await customer.publishMany(2);
      const { attempts } = await customer.until(first, 'retrying', 2);
      expect(attempts[0].error_message).toMatch(/^S3 answered 403 \(SignatureDoesNotMatch\).*aws.secret_access_key/);
      expect((await customer.delivery(second)).attempts).toEqual([]);
      expect(await namesIn(Bucket)).toEqual([]);

      await change(server, endpoint, { aws: keys() });
      await customer.act(first, 'retry');
      await waitFor(async () => (await namesIn(Bucket)).length === 2);
      expect(server.process.output).not.toContain('not-the-password');
    });

    it('that does not exist fails with that reason', async () => {
      const { customer } = await customerWith(server, `${minio.origin}/gone`, { type: 's3', aws: keys() });
      expect((await firstAttempt(customer)).error_message).toMatch(/^S3 answered 404 .*The bucket does not exist/);
    });
  });

  it.each(['sqs', 's3'])('a web page that answers 200 is not taken for %s', async (type) => {
    const { origin } = await lastingReceiver({ status: 200, body: '<html>Welcome</html>' });
    const { customer } = await customerWith(server, `${origin}/1/name`, { type, aws: MOTO_KEYS });
    expect(await firstAttempt(customer)).toMatchObject({ outcome: 'failed', status_code: 200, error: 'other' });
  });
});
