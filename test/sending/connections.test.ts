import { createSecureServer, createServer as createHttp2Server } from 'node:http2';
import type { Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { AddressPolicy } from '#sender';
import { createCertificates } from '../harness/certificates.js';
import { refusingUrl, type Reply } from '../harness/receiver.js';
import { bareSender, listen, portOf, receiverForTest } from './bare-sender.js';

const patiently = { timeout: 15_000 };
const named = (url: string, host = 'customer.test') => url.replace('127.0.0.1', host);

describe('connecting', () => {
  it('reports a name that does not resolve, and asks again the next time', async () => {
    const receiver = await receiverForTest();
    const failure = Object.assign(new Error('no such name'), { code: 'ENOTFOUND' });
    const { send } = bareSender({ lookup: vi.fn().mockRejectedValueOnce(failure).mockResolvedValue(['127.0.0.1']) });
    expect(await send(named(receiver.url))).toMatchObject({
      error: 'dns',
      errorMessage: expect.stringContaining('ENOTFOUND'),
    });
    expect(await send(named(receiver.url))).toMatchObject({ error: null });
    expect(receiver.requests[0].headers.host).toBe(`customer.test:${receiver.port}`);
  });

  it('counts a hanging lookup against the deadline, and sends nothing when its answer comes late', async () => {
    const receiver = await receiverForTest();
    let answer = (_: string[]): void => void _;
    const { send } = bareSender({ timeoutMs: 100, lookup: () => new Promise((resolve) => (answer = resolve)) });
    expect(await send(named(receiver.url))).toMatchObject({
      error: 'timeout',
      errorMessage: expect.stringContaining('DNS'),
    });

    answer(['127.0.0.1']);
    await bareSender().send(`${receiver.origin}/later`);
    expect(receiver.requests.map((request) => request.path)).toEqual(['/later']);
  });

  it('says that the connection was refused when every address refuses', async () => {
    const { send } = bareSender({ lookup: async () => ['127.0.0.1', '::1'] });
    const url = await refusingUrl();
    const refused = { error: 'connection_refused', errorMessage: expect.stringContaining('refused') };
    expect(await send(url)).toMatchObject(refused);
    expect(await send(named(url))).toMatchObject(refused);
  });

  it('goes on to the next address when one refuses', async () => {
    const receiver = await receiverForTest();
    const { send } = bareSender({ lookup: async () => ['::1', '127.0.0.1'] });
    expect(await send(named(receiver.url))).toMatchObject({ error: null });
  });
});

describe('the address guard', () => {
  it.each(['127.0.0.1', '[::ffff:127.0.0.1]', 'customer.test'])('opens no socket to loopback as %s', async (host) => {
    const receiver = await receiverForTest();
    const { send } = bareSender({ policy: new AddressPolicy({ allowedNetworks: [], allowHttp: true }) });
    expect(await send(named(receiver.url, host))).toMatchObject({ statusCode: null, error: 'blocked_address' });
    expect(receiver.openConnections).toBe(0);
  });

  it('passes over a refused address among allowed ones', async () => {
    const receiver = await receiverForTest();
    const policy = new AddressPolicy({ allowedNetworks: ['127.0.0.2/32'], allowHttp: false });
    const { send } = bareSender({ policy, timeoutMs: 2000, lookup: async () => ['127.0.0.1', '127.0.0.2'] });
    expect((await send(named(receiver.url))).statusCode).toBeNull();
    expect(receiver.requests).toEqual([]);
  });

  it('judges the name again for each new connection', async () => {
    const receiver = await receiverForTest({ status: 200, headers: { connection: 'close' } });
    const policy = new AddressPolicy({ allowedNetworks: ['127.0.0.1/32'], allowHttp: false });
    const lookup = vi.fn().mockResolvedValueOnce(['127.0.0.1']).mockResolvedValue(['127.0.0.2']);
    const { send } = bareSender({ policy, lookup });
    expect(await send(named(receiver.url))).toMatchObject({ error: null });
    expect(await send(named(receiver.url))).toMatchObject({ error: 'blocked_address' });
  });
});

describe('keep-alive', () => {
  it('uses one connection for attempts that follow one another', async () => {
    const receiver = await receiverForTest([200, { status: 500, body: 'a'.repeat(20_000) }, 204]);
    const { send } = bareSender();
    for (let turn = 0; turn < 4; turn++) await send(receiver.url);
    expect(receiver.requests.map((request) => request.connection)).toEqual([1, 1, 1, 1]);
  });

  it('never makes an attempt wait behind hanging ones to the same origin', async () => {
    const receiver = await receiverForTest((request) => (request.path === '/healthy' ? 200 : 'hang'));
    const { send, sender } = bareSender();
    const hanging = Array.from({ length: 150 }, () => send(receiver.url));
    await receiver.waitFor(150);
    expect(await send(`${receiver.origin}/healthy`)).toMatchObject({ error: null });

    await sender.close();
    expect(new Set((await Promise.all(hanging)).map((result) => result.error))).toEqual(new Set(['other']));
    await expect.poll(() => receiver.openConnections, patiently).toBe(0);
  });

  it.each(['destroy', 'resetAndDestroy'] as const)(
    'uses a new connection when the receiver has just closed the idle one with %s',
    async (close) => {
      const sockets: Socket[] = [];
      const port = await listen((socket) => {
        sockets.push(socket.once('data', () => socket.write('HTTP/1.1 204 No Content\r\n\r\n')));
      });
      const { send } = bareSender();
      for (let turn = 0; turn < 20; turn++) {
        expect(await send(`http://127.0.0.1:${port}/`)).toMatchObject({ statusCode: 204 });
        // The next attempt then takes the socket before the event loop has learnt that it is closed.
        await setImmediate();
        sockets[turn][close]();
      }
    },
  );

  it('reports a reset, and does not send again, when a kept connection closes after the request was written', async () => {
    const receiver = await receiverForTest([200, 'reset', 200]);
    const { send } = bareSender();
    await send(receiver.url);
    expect(await send(receiver.url)).toMatchObject({ error: 'connection_reset', staleConnection: true });
    expect(receiver.requests).toHaveLength(2);
  });

  it.each<[string, Reply[]]>([
    ['a new connection', ['reset']],
    ['a kept connection that had begun to answer', [200, { raw: 'HTTP/1.1 2' }]],
    ['a kept connection that had sent an interim response', [200, { raw: 'HTTP/1.1 100 Continue\r\n\r\n' }]],
  ])('does not call %s stale when it closes', async (_, replies) => {
    const receiver = await receiverForTest(replies);
    const { send } = bareSender();
    if (replies.length > 1) await send(receiver.url);
    const result = await send(receiver.url);
    expect(result.error).toBe('connection_reset');
    expect(result.staleConnection).toBeUndefined();
  });

  it('leaves an idle connection alone when asked for a new one', async () => {
    const receiver = await receiverForTest();
    const { send } = bareSender();
    await send(receiver.url);
    await send(receiver.url, {}, { newConnection: true });
    expect(receiver.requests.map((request) => request.connection)).toEqual([1, 2]);
  });

  it.each(['with its answer', 'later'])('never takes a second answer, sent %s, for the next attempt', async (when) => {
    const spare = 'HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n';
    const answer = 'HTTP/1.1 500 No\r\nContent-Length: 0\r\n\r\n';
    const sockets: Socket[] = [];
    const port = await listen((socket) => {
      sockets.push(socket.setNoDelay().once('data', () => socket.write(when === 'later' ? answer : answer + spare)));
    });
    const { send } = bareSender();
    for (let turn = 0; turn < 5; turn++) {
      expect(await send(`http://127.0.0.1:${port}/`)).toMatchObject({ statusCode: 500 });
      await setImmediate();
      if (when === 'later') sockets[turn].write(spare);
    }
    expect(sockets).toHaveLength(5);
  });

  it('finishes writing to a receiver that says 200 before it reads, and does not use that connection again', async () => {
    // Far more than the operating system buffers, so that the answer does come first.
    const body = Buffer.alloc(16 * 1024 * 1024);
    const sockets: Socket[] = [];
    const port = await listen((socket) => {
      sockets.push(socket.once('data', () => socket.write('HTTP/1.1 204 No Content\r\n\r\n')));
    });
    expect(await bareSender().send(`http://127.0.0.1:${port}/`, {}, { body })).toMatchObject({ error: null });
    await expect.poll(() => sockets[0].closed, patiently).toBe(true);
    expect(sockets[0].bytesRead).toBeGreaterThan(body.length);
  });

  it('believes a refusal from a receiver that never reads the request', async () => {
    const port = await listen((socket) => socket.pause().end('HTTP/1.1 413 Too Large\r\n\r\n'));
    const body = Buffer.alloc(16 * 1024 * 1024);
    expect(await bareSender().send(`http://127.0.0.1:${port}/`, {}, { body })).toMatchObject({ statusCode: 413 });
  });

  it('keeps a bounded number of idle sockets over many origins, dropping the oldest', async () => {
    const receiver = await receiverForTest({ status: 200, headers: { 'keep-alive': 'timeout=600' } });
    const { send } = bareSender({ maxIdleConnections: 5 });
    for (let host = 1; host <= 40; host++) await send(named(receiver.url, `host${host}.test`));
    await expect.poll(() => receiver.openConnections, patiently).toBe(5);
    await send(named(receiver.url, 'host36.test'));
    expect(receiver.requests.at(-1)?.connection).toBe(36);
  });

  it('closes an idle socket that the server would keep for ever', async () => {
    let closed = false;
    const port = await listen((socket) => {
      socket.once('data', () => socket.write('HTTP/1.1 204 No Content\r\n\r\n'));
      socket.on('close', () => (closed = true));
    });
    await bareSender().send(`http://127.0.0.1:${port}/`);
    await expect.poll(() => closed, patiently).toBe(true);
  });
});

describe('https', () => {
  const certificates = createCertificates();
  const ca = certificates.ca.cert;
  afterAll(() => certificates.remove());

  it('delivers to a good certificate by name and by address', async () => {
    const receiver = await receiverForTest(200, { tls: certificates.good });
    const { send } = bareSender({ ca });
    for (const url of [named(receiver.url, 'localhost'), receiver.url, receiver.url]) {
      expect(await send(url)).toMatchObject({ error: null });
    }
    expect(receiver.requests.map((request) => request.connection)).toEqual([1, 2, 2]);
  });

  it.each([
    ['expired', ca, /expired/],
    ['selfSigned', ca, /self-signed/],
    ['wrongName', ca, /another host name/],
    ['good', undefined, /trusted authority/],
  ] as const)('sends nothing to an untrustworthy certificate (%s), and says why', async (kind, trusted, message) => {
    const receiver = await receiverForTest(200, { tls: certificates[kind] });
    const result = await bareSender({ ca: trusted }).send(named(receiver.url, 'localhost'));
    expect(result).toMatchObject({ error: 'tls', errorMessage: expect.stringMatching(message) });
    expect(receiver.requests).toEqual([]);
  });

  it.each(['TLSv1.2', 'TLSv1.3'] as const)('says that a %s server demands a client certificate', async (maxVersion) => {
    const receiver = await receiverForTest(200, { tls: { ...certificates.good, ca, maxVersion, requestCert: true } });
    expect(await bareSender({ ca }).send(receiver.url)).toMatchObject({
      error: 'tls',
      errorMessage: expect.stringContaining('demands a client certificate'),
    });
  });

  it('delivers to a server that asks for a client certificate and does without', async () => {
    const tls = { ...certificates.good, requestCert: true, rejectUnauthorized: false };
    expect(await bareSender({ ca }).send((await receiverForTest(200, { tls })).url)).toMatchObject({ error: null });
  });

  it('does not blame a client certificate when there is no cipher in common', async () => {
    const tls = { ...certificates.good, maxVersion: 'TLSv1.2', ciphers: 'ECDHE-RSA-AES128-GCM-SHA256' } as const;
    expect(await bareSender({ ca }).send((await receiverForTest(200, { tls })).url)).toMatchObject({
      error: 'tls',
      errorMessage: expect.stringContaining('handshake failed'),
    });
  });

  it.each([
    ['https', 'tls', () => createSecureServer(certificates.good)],
    ['http', 'invalid_response', () => createHttp2Server()],
  ])('says that a server speaks only HTTP/2 over %s', async (scheme, error, createServer) => {
    expect(await bareSender({ ca }).send(`${scheme}://127.0.0.1:${await portOf(createServer())}/`)).toMatchObject({
      error,
      errorMessage: expect.stringContaining('only HTTP/2'),
    });
  });

  it('checks the certificate against the address in the URL', async () => {
    const receiver = await receiverForTest(200, { tls: certificates.good, host: '127.0.0.2' });
    expect((await bareSender({ ca }).send(receiver.url)).errorMessage).toContain('another host name');
  });

  it('reports a port that speaks plain http', async () => {
    const receiver = await receiverForTest();
    expect(await bareSender().send(receiver.url.replace('http:', 'https:'))).toMatchObject({ error: 'tls' });
  });

  it('times out on a handshake that never ends, and lets the socket go', async () => {
    let closed = false;
    const port = await listen((socket) => socket.on('close', () => (closed = true)));
    expect(await bareSender({ timeoutMs: 500 }).send(`https://127.0.0.1:${port}/`)).toMatchObject({ error: 'timeout' });
    await expect.poll(() => closed, patiently).toBe(true);
  });
});
