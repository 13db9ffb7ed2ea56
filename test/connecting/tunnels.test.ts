import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { AddressPolicy } from '#sender';
import { type Certificates, createCertificates } from '../harness/certificates.js';
import { onCleanUp, startProxy } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { bareSender, listen, portOf, receiverForTest } from '../sending/bare-sender.js';
import { startTinyproxy } from './tinyproxy.js';

const through = (url: string, resolves = false) => ({ proxy: { url, resolves } });
const UNSENT = { part: 'proxy', interrupted: false };
const INTERRUPTED = { part: 'proxy', interrupted: true };
const NOTHING_PRIVATE = new AddressPolicy({ allowedNetworks: [], allowHttp: false });

describe.skipIf(lacks('tinyproxy', 'openssl'))('through Tinyproxy', () => {
  let made: Certificates;
  beforeAll(() => {
    made = createCertificates();
    onCleanUp(made.remove);
  });

  it.each(['http', 'https'])(
    'one tunnel carries many %s requests, also when the proxy is reached by https',
    async (scheme) => {
      const proxy = await startTinyproxy('BasicAuth relay hunter2');
      const front = createTlsServer(made.good, (socket) =>
        pipeline(socket, connect(proxy.port, '127.0.0.1'), socket, () => {}),
      );
      for (const host of [`http://127.0.0.1:${proxy.port}`, `https://127.0.0.1:${await portOf(front)}`]) {
        const receiver = await receiverForTest(200, { tls: scheme === 'https' ? made.good : undefined });
        const { send } = bareSender({ ca: made.ca.cert, ...through(host.replace('//', '//relay:hunter%32@')) });
        for (const body of [Buffer.from('{}'), Buffer.alloc(1_000_000, '1'), Buffer.from('[]')]) {
          expect(await send(receiver.url, {}, { body })).toMatchObject({ statusCode: 200 });
          expect(receiver.requests.at(-1)!.body.equals(body)).toBe(true);
        }
        await expect.poll(() => proxy.tunnels.filter((to) => to === `127.0.0.1:${receiver.port}`)).toHaveLength(1);
      }
    },
  );

  it("the receiver's certificate is still checked", async () => {
    const [proxy, receiver] = [await startTinyproxy(), await receiverForTest(200, { tls: made.wrongName })];
    const result = await bareSender({ ca: made.ca.cert, ...through(proxy.url) }).send(receiver.url);
    expect(result.errorMessage).toContain('another host name');
    expect(result.ownFault).toBeUndefined();
  });

  it('an https proxy with a certificate that is not trusted is told nothing', async () => {
    const onConnection = vi.fn();
    const port = await portOf(
      createTlsServer(made.selfSigned, (socket) => socket.on('error', () => {}).on('data', onConnection)),
    );
    const { send } = bareSender({ ca: made.ca.cert, ...through(`https://relay:hunter2@127.0.0.1:${port}`) });
    expect(await send((await receiverForTest()).url)).toMatchObject({
      ownFault: UNSENT,
      errorMessage: expect.stringContaining('SELF_SIGNED'),
    });
    expect(onConnection).not.toHaveBeenCalled();
  });

  it('the address guard holds, unless the proxy resolves and the URL has a name', async () => {
    const [proxy, receiver] = [await startTinyproxy(), await receiverForTest(200, { tls: made.good })];
    const named = `https://localhost:${receiver.port}/`;
    const options = { policy: NOTHING_PRIVATE, ca: made.ca.cert };
    const lookup = vi.fn(async () => ['127.0.0.1']);
    const resolving = bareSender({ ...options, lookup, ...through(proxy.url, true) });

    expect(await bareSender({ ...options, ...through(proxy.url) }).send(named)).toMatchObject({
      error: 'blocked_address',
    });
    expect(await resolving.send(receiver.url)).toMatchObject({ error: 'blocked_address' });
    expect(await resolving.send(named.replace('https', 'http'))).toMatchObject({ error: 'blocked_address' });
    expect(await resolving.send(named)).toMatchObject({ statusCode: 200 });

    await expect.poll(() => proxy.tunnels).toEqual([`localhost:${receiver.port}`]);
    expect(lookup).not.toHaveBeenCalled();
  });

  it('a proxy that resolves is not handed plain http to a name outside the allowed networks', async () => {
    const [proxy, receiver] = [await startTinyproxy(), await receiverForTest()];
    const policy = new AddressPolicy({ allowedNetworks: ['127.0.0.2/32'], allowHttp: false });
    const { send } = bareSender({ policy, ...through(proxy.url, true) });
    expect(await send(`http://localhost:${receiver.port}/`)).toMatchObject({ error: 'blocked_address' });
    expect(receiver.requests).toEqual([]);
  });

  it("a host's other address is tried when the proxy cannot reach the first", async () => {
    const [proxy, receiver] = [await startTinyproxy(), await receiverForTest()];
    const { send } = bareSender({ lookup: async () => ['::1', '127.0.0.1'], ...through(proxy.url) });
    expect(await send(`http://receiver.test:${receiver.port}/`)).toMatchObject({ statusCode: 200 });
  });

  it.each([
    ['hang', 'timeout'],
    ['reset', 'connection_reset'],
  ] as const)("a receiver's %s stays the receiver's failure", async (reply, error) => {
    const [proxy, receiver] = [await startTinyproxy(), await receiverForTest(reply)];
    const result = await bareSender({ timeoutMs: 2000, ...through(proxy.url) }).send(receiver.url);
    expect([result.error, result.ownFault]).toEqual([error, undefined]);
  });

  it('a proxy that hangs is at fault, on a kept tunnel and on a new one', async () => {
    const [proxy, receiver] = [await startTinyproxy(), await receiverForTest()];
    const { send } = bareSender({ timeoutMs: 2000, ...through(proxy.url) });
    await send(receiver.url);
    await proxy.freeze();
    expect(await send(receiver.url)).toMatchObject({ ownFault: INTERRUPTED });
    expect(await send(receiver.url)).toMatchObject({ ownFault: UNSENT });
  });

  it('a proxy that dies behind a load balancer, which still takes connections, is at fault', async () => {
    const [proxy, receiver] = [await startTinyproxy(), await receiverForTest('hang')];
    const balancer = await startProxy(proxy.port);
    const { send } = bareSender(through(balancer.through(proxy.url)));
    const sending = send(receiver.url);
    await receiver.waitFor(1);
    await proxy.stop();
    expect(await sending).toMatchObject({ ownFault: INTERRUPTED });
    expect(await send(receiver.url)).toMatchObject({ ownFault: UNSENT });
  });
});

describe("a proxy's answer to CONNECT", () => {
  /** Tinyproxy gives only some of the answers that other proxies do. This one lets `open` hosts through. */
  async function proxyThatAnswers(answer: string | null) {
    const open = new Set<string>();
    const proxy = createServer().on('connect', ({ url = '' }, socket) => {
      socket.on('error', () => {});
      if (open.has(url)) {
        socket.write('HTTP/1.1 200 OK\r\n\r\n');
        pipeline(socket, connect(Number(url.split(':')[1]), '127.0.0.1'), socket, () => {});
      } else if (answer !== null) socket.resume().end(`HTTP/1.1 ${answer}\r\nContent-Length: 0\r\n\r\n`);
    });
    return { open, ...bareSender({ timeoutMs: 1000, ...through(`http://127.0.0.1:${await portOf(proxy)}`) }) };
  }

  it.each([
    ['403 Forbidden', 'blocked_address'],
    ['407 Denied\r\nX-Smokescreen-Error: denied', 'blocked_address'],
    ['405 Method Not Allowed', 'other'],
    ['503 Service Unavailable', 'connection_refused'],
    ['504 Gateway Timeout', 'timeout'],
    [null, 'timeout'],
  ])("%j is the receiver's %s only while the proxy reaches another host", async (answer, error) => {
    const [refused, other] = [await receiverForTest(), await receiverForTest()];
    const { send, open } = await proxyThatAnswers(answer);
    const ours = { ownFault: UNSENT, errorMessage: expect.stringContaining('for every destination') };
    expect(await send(refused.url)).toMatchObject(ours);

    open.add(`127.0.0.1:${other.port}`);
    expect(await send(other.url)).toMatchObject({ error: null });
    const result = await send(refused.url);
    expect([result.error, result.statusCode, result.ownFault]).toEqual([error, null, undefined]);

    open.clear();
    expect(await send(refused.url)).toMatchObject(ours);
    expect([refused.requests.length, other.requests.length]).toEqual([0, 1]);
  });

  it.each(['407 Proxy Authentication Required', '429 Too Many Requests'])('%j is our fault', async (answer) => {
    const [refused, other] = [await receiverForTest(), await receiverForTest()];
    const { send, open } = await proxyThatAnswers(answer);
    open.add(`127.0.0.1:${other.port}`);
    await send(other.url);
    expect(await send(refused.url)).toMatchObject({ ownFault: UNSENT });
  });

  it('is our fault when it is not HTTP', async () => {
    const port = await listen((socket) => socket.write('SSH-2.0-OpenSSH\r\n'));
    const { send } = bareSender({ timeoutMs: 2000, ...through(`http://127.0.0.1:${port}`) });
    expect(await send((await receiverForTest()).url)).toMatchObject({ ownFault: UNSENT });
  });
});
