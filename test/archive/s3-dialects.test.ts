import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { S3Store } from '../../libs/archive/src/store/s3-store.js';

type Refusal = (request: IncomingMessage) => [status: number, code: string] | false;

/** A store that holds objects in memory, replaces any that it is sent, and refuses some writes. */
async function storeThat(refuses: Refusal): Promise<S3Store> {
  const objects = new Map<string, Buffer>();
  const server = createServer(async (request, response) => {
    const [name, body] = [request.url!.split('?')[0], await buffer(request)];
    const refusal = request.method === 'PUT' ? refuses(request) : !objects.has(name) && ([404, 'NoSuchKey'] as const);
    if (refusal) return response.writeHead(refusal[0]).end(`<Error><Code>${refusal[1]}</Code></Error>`);
    if (request.method !== 'PUT') return response.end(objects.get(name));
    if (request.headers['if-none-match'] && objects.has(name)) return response.writeHead(412).end();
    objects.set(name, body);
    response.end();
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  vi.stubEnv('AWS_ENDPOINT_URL_S3', `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  vi.stubEnv('AWS_REGION', 'us-east-1');
  vi.stubEnv('AWS_ACCESS_KEY_ID', 'dummy');
  vi.stubEnv('AWS_SECRET_ACCESS_KEY', 'dummy');
  return new S3Store('history/prod');
}

describe('an S3 store', () => {
  afterEach(() => vi.unstubAllEnvs());
  const { signal } = new AbortController();
  const isConditional = ({ headers }: IncomingMessage) => 'if-none-match' in headers;

  it.each<[string, Refusal]>([
    ['answers 501 to If-None-Match', (request) => isConditional(request) && [501, 'NotImplemented']],
    ['answers 409 to it', (request) => isConditional(request) && [409, 'ConditionalRequestConflict']],
    ['refuses CRC32', ({ rawHeaders }) => /checksum|trailer/i.test(rawHeaders.join()) && [400, 'InvalidArgument']],
  ])('that %s takes a segment, and none is replaced', async (_, refuses) => {
    const store = await storeThat(refuses);
    await store.putIfAbsent('one', Buffer.from('first'), signal);
    await store.putIfAbsent('one', Buffer.from('second'), signal);
    expect(String(await store.get('one', signal))).toBe('first');
  });

  it('that denies a write is not asked again without the condition', async () => {
    const store = await storeThat((request) => isConditional(request) && [403, 'AccessDenied']);
    await expect(store.putIfAbsent('one', Buffer.from('first'), signal)).rejects.toMatchObject({
      name: 'AccessDenied',
    });
  });
});
