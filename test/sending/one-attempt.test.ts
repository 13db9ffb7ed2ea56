import { createHmac } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it } from 'vitest';
import { checkCustomHeaders } from '#sender';
import type { Reply } from '../harness/receiver.js';
import { bareSender, body, listen, receiverForTest, secret } from './bare-sender.js';

const patiently = { timeout: 15_000 };

describe('the request of an attempt', () => {
  it('is a POST of the exact bytes, with both signatures', async () => {
    const receiver = await receiverForTest();
    const result = await bareSender().send(`${receiver.url}?token=a%20b`, { 'X-Tenant': 'north' });

    expect(result).toMatchObject({ statusCode: 200, error: null, errorMessage: null, responseBody: null });
    expect(Number.isInteger(result.durationMs)).toBe(true);
    const [request] = receiver.requests;
    expect(request).toMatchObject({ method: 'POST', path: '/hook?token=a%20b', body });
    expect(request.headers).toMatchObject({
      accept: '*/*',
      'content-type': 'application/json',
      'content-length': String(body.length),
      'user-agent': 'pdfRelay-Webhooks/test',
      'x-pdfrelay-signature': createHmac('sha256', secret).update(body).digest('hex'),
      'x-pdfrelay-event': 'job.completed',
      'x-pdfrelay-message': 'msg_1',
      'x-pdfrelay-dedup-key': 'key_1',
      'x-pdfrelay-attempt': '3',
      'webhook-id': 'dlv_1',
      'x-tenant': 'north',
    });
    expect(new Webhook(secret).verify(request.body, request.headers)).toEqual(request.json);
  });

  it.each([
    ['ann:p%40ss%3Aé', 'ann:p@ss:é'],
    ['ann:100%', 'ann:100%'],
    ['token', 'token:'],
  ])('turns %s@ into Basic auth', async (userinfo, decoded) => {
    const receiver = await receiverForTest();
    await bareSender().send(receiver.url.replace('//', `//${userinfo}@`));
    expect(receiver.requests[0].headers.authorization).toBe(`Basic ${Buffer.from(decoded).toString('base64')}`);
  });

  it("prefers a custom Authorization header to the URL's password", async () => {
    const receiver = await receiverForTest();
    await bareSender().send(receiver.url.replace('//', '//ann:pass@'), { authorization: 'Bearer abc' });
    expect(receiver.requests[0].headers.authorization).toBe('Bearer abc');
  });

  it("has the endpoint's own Accept header in place of ours", async () => {
    const receiver = await receiverForTest();
    await bareSender().send(receiver.url, { aCCept: 'text/plain' });
    expect(receiver.requests[0].headers.accept).toBe('text/plain');
  });

  it.each<[Record<string, string>, object]>([
    [{ 'X-A': 'a\r\nX-B: b' }, {}],
    [{ 'X-A': 'a\u010d\u010aX-B: b' }, {}],
    [{ 'X-A: a\r\nX-B': 'b' }, {}],
    [{ 'Content-Length': '0' }, {}],
    [{}, { event: 'a\r\nX-B: b' }],
    [{}, { messageId: 'a\n' }],
    [{}, { deliveryId: 'a\u010aX-B: b' }],
  ])('is not sent when %j or %j would add a header or change its framing', async (headers, fields) => {
    const receiver = await receiverForTest();
    expect(await bareSender().send(receiver.url, headers, fields)).toMatchObject({ error: 'other' });
    expect(receiver.requests).toEqual([]);
  });

  it('keeps whatever is in the path and query on the request line', async () => {
    const receiver = await receiverForTest();
    await bareSender().send(`${receiver.origin}/a b\r\n\u010a?c d\r\n\u010a#e`);
    expect(receiver.requests[0].path).toBe('/a%20b%C4%8A?c%20d%C4%8A');
  });

  it('can carry any custom header that the check accepts', async () => {
    const receiver = await receiverForTest();
    const { send } = bareSender();
    const name = fc.oneof(
      fc.string({ maxLength: 4 }),
      fc.constantFrom('constructor', '__proto__', 'toString', 'Expect'),
    );
    await fc.assert(
      fc.asyncProperty(name, fc.string(), async (key, value) => {
        fc.pre(checkCustomHeaders({ [key]: value }).length === 0);
        expect(await send(receiver.url, { [key]: value })).toMatchObject({ error: null });
      }),
      { seed: 1 },
    );
  });
});

describe('the response to an attempt', () => {
  const raw = (text: string): Reply => ({ raw: text.replaceAll('\n', '\r\n') });

  it.each<[string, Reply, object]>([
    ['204', 204, { statusCode: 204, error: null, responseBody: null }],
    ['299', 299, { statusCode: 299, error: null }],
    ['304', 304, { statusCode: 304, error: 'http_status' }],
    ['403', 403, { error: 'http_status', errorMessage: expect.stringContaining('403') }],
    ['500', { status: 500, body: 'oops' }, { error: 'http_status', responseBody: Buffer.from('oops') }],
    [
      'bytes that are not text',
      { status: 200, body: Buffer.from([0x00, 0xff, 0xe2]) },
      { error: null, responseBody: Buffer.from([0x00, 0xff, 0xe2]) },
    ],
    [
      'a redirect',
      { status: 302, headers: { location: '/elsewhere' } },
      { error: 'http_status', errorMessage: expect.stringContaining('not followed') },
    ],
    ['429 with Retry-After', { status: 429, headers: { 'retry-after': '7' } }, { retryAfterMs: 7000 }],
    ['503 with Retry-After', { status: 503, headers: { 'retry-after': '7' } }, { retryAfterMs: 7000 }],
    ['500 with Retry-After', { status: 500, headers: { 'retry-after': '7' } }, { retryAfterMs: null }],
    ['HTTP/1.0 with no length', raw('HTTP/1.0 200 OK\n\nok'), { error: null, responseBody: Buffer.from('ok') }],
    ['early hints, then 500', raw('HTTP/1.1 103 Early Hints\n\nHTTP/1.1 500 No\n\n'), { statusCode: 500 }],
    ['200 with its body cut short', raw('HTTP/1.1 200 OK\nContent-Length: 9\n\nabc'), { error: null }],
    ['200 with a broken chunk', raw('HTTP/1.1 200 OK\nTransfer-Encoding: chunked\n\nzz\n'), { error: null }],
    ['another protocol', raw('220 mail ready\n'), { statusCode: null, error: 'invalid_response' }],
    ['an upgrade', raw('HTTP/1.1 101 Go\nConnection: upgrade\nUpgrade: x\n\n'), { error: 'invalid_response' }],
    ['huge headers', raw(`HTTP/1.1 200 OK\nX: ${'a'.repeat(70_000)}\n\n`), { error: null }],
    ['100 Continue, then 200', raw('HTTP/1.1 100 Continue\n\nHTTP/1.1 200 OK\n\n'), { error: null }],
    ['200 with bare line feeds', { raw: 'HTTP/1.1 200 OK\nContent-Length: 2\n\nok' }, { error: null }],
    [
      '200 with both framings',
      raw('HTTP/1.1 200 OK\nContent-Length: 2\nTransfer-Encoding: chunked\n\n2\nok\n0\n\n'),
      { error: null, responseBody: Buffer.from('ok') },
    ],
    ['200 with a control byte in a cookie', raw('HTTP/1.1 200 OK\nSet-Cookie: a=\x01\n\n'), { error: null }],
    ['a status line and nothing else', raw('HTTP/1.1 200'), { error: null }],
    [
      '500 in ISO-8859-1, gzipped unasked',
      {
        status: 500,
        headers: { 'content-type': 'text/plain; charset=ISO-8859-1', 'content-encoding': 'gzip' },
        body: gzipSync(Buffer.from('Größe', 'latin1')),
      },
      { statusCode: 500, responseBody: Buffer.from('Größe') },
    ],
    ['a reset', 'reset', { statusCode: null, error: 'connection_reset' }],
  ])('is judged after one POST when it is %s', async (_, reply, expected) => {
    const receiver = await receiverForTest(reply);
    expect(await bareSender().send(receiver.url)).toMatchObject(expected);
    expect(receiver.requests).toHaveLength(1);
  });

  it('is kept up to 4 KiB, and a huge one is not read to its end', async () => {
    const huge = Buffer.alloc(8 * 1024 * 1024, 'abcdefg');
    const receiver = await receiverForTest([{ status: 200, body: huge }, 200]);
    const { send } = bareSender();
    expect(await send(receiver.url)).toMatchObject({ error: null, responseBody: huge.subarray(0, 4096) });
    await send(receiver.url);
    expect(receiver.requests.map((request) => request.connection)).toEqual([1, 2]);
  });

  it('succeeds on a 200 whose body drips for ever, and lets the socket go without waiting for the deadline', async () => {
    const receiver = await receiverForTest('drip-body');
    const result = await bareSender({ timeoutMs: 3_600_000 }).send(receiver.url);
    expect(result).toMatchObject({ statusCode: 200, error: null });
    expect(result.responseBody?.toString()).toMatch(/^\.+$/);
    await expect.poll(() => receiver.openConnections, patiently).toBe(0);
  });

  it('succeeds on a 200 whose headers never end, without waiting for the deadline', async () => {
    const port = await listen((socket) => socket.write('HTTP/1.1 200 OK\r\nX-Slow: '));
    expect(await bareSender({ timeoutMs: 3_600_000 }).send(`http://127.0.0.1:${port}/`)).toMatchObject({ error: null });
  });

  it.each<Reply>(['hang', 'drip-headers'])('times out on %s, and lets the socket go', async (reply) => {
    const receiver = await receiverForTest(reply);
    expect(await bareSender({ timeoutMs: 500 }).send(receiver.url)).toMatchObject({
      statusCode: null,
      error: 'timeout',
      errorMessage: expect.stringContaining('After 0.5 s'),
    });
    await expect.poll(() => receiver.openConnections, patiently).toBe(0);
  });

  it("never gets into the error message, and nor do the URL's secrets", async () => {
    const receiver = await receiverForTest([raw('HTTP/1.1 500 TOKEN\n\nTOKEN'), raw('TOKEN\n'), 'reset']);
    const { send } = bareSender();
    for (let turn = 0; turn < 3; turn++) {
      const { errorMessage } = await send(`http://TOKEN:TOKEN@127.0.0.1:${receiver.port}/TOKEN?TOKEN`);
      expect(errorMessage).toMatch(/^The .*\.$/);
      expect(errorMessage).not.toContain('TOKEN');
    }
  });
});
