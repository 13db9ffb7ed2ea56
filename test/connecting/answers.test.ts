import { beforeAll, describe, expect, it } from 'vitest';
import { type Server, startServer } from '../harness/index.js';
import { lastingReceiver } from '../sending/customer.js';
import { customerWith, firstAttempt } from './scene.js';

let server: Server;
beforeAll(async () => void (server = await startServer({ env: { RETRY_SCHEDULE: '1h' } })));

it("a redirect's Location is shown with the answer, and stays out of history", async () => {
  const receiver = await lastingReceiver({ status: 307, headers: { location: '/sign-in?next=t0ken' }, body: 'Moved' });
  const attempt = await firstAttempt((await customerWith(server, receiver.url)).customer);
  expect(attempt.response_body).toBe('Location: /sign-in?next=t0ken\n\nMoved');
  expect(JSON.stringify(await server.list('/v1/audit/events'))).not.toContain('t0ken');
});

it('an answer that echoes the request is stored without the password and the saved headers', async () => {
  const receiver = await lastingReceiver(({ headers }) => {
    const login = Buffer.from(headers.authorization.slice('Basic '.length), 'base64');
    return {
      status: 500,
      body: `${login} ${headers.authorization} ${JSON.stringify(headers['x-key'])} v${headers['x-version']}`,
    };
  });
  const headers = { 'X-Key': 'the "key"', 'X-Version': '2' };
  const { customer } = await customerWith(server, receiver.url.replace('//', '//ann:hunter%402@'), { headers });
  expect((await firstAttempt(customer)).response_body).toMatch(/^ann:(\W+) \1 "\1" v2$/);
});

describe('a 408', () => {
  const keep = { 'keep-alive': 'timeout=60' };

  it('on a kept connection costs no retry', async () => {
    const receiver = await lastingReceiver([{ status: 200, headers: keep }, 408, 200]);
    const { customer } = await customerWith(server, receiver.url);
    await firstAttempt(customer);
    const { attempts } = await customer.until(await customer.publish(), 'succeeded');
    expect(attempts).toMatchObject([{ status_code: 408, free: true }, { status_code: 200 }]);
    expect(receiver.requests.map(({ connection }) => connection)).toEqual([1, 1, 2]);
  });

  it('on a new connection is an ordinary failure', async () => {
    const { customer } = await customerWith(server, (await lastingReceiver(408)).url);
    expect(await firstAttempt(customer)).not.toHaveProperty('free');
  });
});
