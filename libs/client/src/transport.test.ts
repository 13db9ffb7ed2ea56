import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ApiError, Client, ConnectionError } from './rest.js';

/** Stands where a proxy or the wrong program would. What the service itself answers is tested in test/cli. */
async function serving(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const key = 'a-key';

describe("the client's calls", () => {
  it('keep a path prefix, escape ids and leave out filters that are undefined', async () => {
    const url = await serving((request, response) => response.end(JSON.stringify(request.url)));
    const client = new Client({ url: `${url}/hooks/`, key });
    expect(await client.getBatch('a', 'b/c?d')).toBe('/hooks/v1/accounts/a/batches/b%2Fc%3Fd');
    expect(await client.listDeliveries('a', { since: '2025-01-15T10:30:02+02:00', status: undefined })).toBe(
      '/hooks/v1/accounts/a/deliveries?since=2025-01-15T10%3A30%3A02%2B02%3A00',
    );
  });

  it.each(['', '.', '..'])('refuse the id %j, which would reach another route', async (id) => {
    const client = new Client({ url: await serving((_, response) => response.end('{}')), key });
    expect(() => client.deleteEndpoint('a', id)).toThrow('cannot be used as an id');
  });

  it("turn a proxy's error page into an ApiError, with its Retry-After", async () => {
    const url = await serving((_, response) => response.writeHead(503, { 'retry-after': '7' }).end('<h1>Busy</h1>'));
    const error = await new Client({ url, key }).getMe().catch((error) => error);
    expect(error).toBeInstanceOf(ApiError);
    expect(error).toMatchObject({
      status: 503,
      retryAfterMs: 7000,
      message: `${url} answered 503 Service Unavailable.`,
    });
  });

  it('wait out a 429 and go on, with the same body', async () => {
    const bodies: string[] = [];
    const url = await serving(async (request, response) => {
      const tries = bodies.push(String(Buffer.concat(await request.toArray())));
      response.writeHead(tries < 3 ? 429 : 200, { 'retry-after': '0' }).end('{"count":1}');
    });
    expect(await new Client({ url, key }).request('POST', '/', { body: '{}' })).toEqual({ count: 1 });
    expect(bodies).toEqual(['{}', '{}', '{}']);
  });

  it('keep one Idempotency-Key while they wait, and take a new one for the next action', async () => {
    const keys: unknown[] = [];
    const url = await serving((request, response) => {
      const status = [429, 409][keys.push(request.headers['idempotency-key']) - 1] ?? 200;
      response.writeHead(status, { 'retry-after': '0' }).end('{}');
    });
    const client = new Client({ url, key });
    await client.retryDeliveries('a');
    await client.retryDeliveries('a');
    await client.withIdempotencyKey('mine').withSignal(new AbortController().signal).retryDeliveries('a');
    await client.publishMany([]);
    await client.putAccount('a');

    const random = expect.stringMatching(/^[0-9a-f]{32}$/);
    expect(keys).toEqual([random, keys[0], keys[0], random, 'mine', undefined, undefined]);
    expect(keys[3]).not.toBe(keys[0]);
    expect(() => client.withIdempotencyKey('two\nlines')).toThrow('printable ASCII');
  });

  it("give a route's own 409 at once", async () => {
    const url = await serving((_, response) => response.writeHead(409).end());
    await expect(new Client({ url, key }).cancelDelivery('a', 'b')).rejects.toMatchObject({ status: 409 });
  });

  it('restore an ETag that a proxy has marked as weak', async () => {
    const url = await serving((_, response) => response.writeHead(200, { etag: 'W/"abc"' }).end('{}'));
    expect((await new Client({ url, key }).getSecret('a')).etag).toBe('"abc"');
  });

  it('give the 429 when the wait would pass a limit, and stop waiting at the signal', async () => {
    const url = await serving((_, response) => response.writeHead(429, { 'retry-after': '200' }).end());
    for (const limit of [{ busyWaitMs: 0 }, { timeoutMs: 100_000 }]) {
      await expect(new Client({ url, key, ...limit }).getMe()).rejects.toMatchObject({ status: 429 });
    }
    const signal = AbortSignal.timeout(100);
    expect(
      await new Client({ url, key })
        .withSignal(signal)
        .getMe()
        .catch((error) => error),
    ).toBe(signal.reason);
  });

  it('do not follow a redirect, and say where it points', async () => {
    const url = await serving((_, response) => response.writeHead(301, { location: '/elsewhere' }).end());
    await expect(new Client({ url, key }).getMe()).rejects.toThrow('pointing to /elsewhere');
  });

  it('say so when another program answers', async () => {
    const url = await serving((_, response) => response.end('<html>'));
    await expect(new Client({ url, key }).getMe()).rejects.toThrow('did not answer in JSON');
  });

  it('end at the time limit, or with the reason of the signal', async () => {
    const url = await serving(() => undefined);
    await expect(new Client({ url, key, timeoutMs: 20 }).getMe()).rejects.toThrow(ConnectionError);
    const reason = new Error('no longer wanted');
    await expect(new Client({ url, key }).withSignal(AbortSignal.abort(reason)).getMe()).rejects.toBe(reason);
  });

  it('never quote a key or a password that cannot be used', () => {
    expect(() => new Client({ url: 'http://127.0.0.1', key: 'hunter2\nhunter2' })).toThrow(/^(?!.*hunter2)The API key/);
    expect(() => new Client({ url: 'http://me:hunter2@127.0.0.1', key })).toThrow(/^(?!.*hunter2)The server's URL/);
  });
});
