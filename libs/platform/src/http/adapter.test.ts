import { once } from 'node:events';
import { connect } from 'node:net';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { UnavailableError } from '../errors.js';
import { Log } from '../log.js';
import { Settings } from '../settings/settings.js';
import { configureHttp, createHttpAdapter, type RequestBody } from './index.js';

const log = new Log('silent');
let app: NestFastifyApplication;
let url: URL;

beforeAll(async () => {
  const adapter = createHttpAdapter({ headersMs: 2000, requestMs: 2000 });
  const root = {
    module: class Root {},
    providers: [
      { provide: Log, useValue: log },
      { provide: Settings, useValue: { logLevel: 'silent' } },
    ],
  };
  app = await NestFactory.create(root, adapter, { logger: false });
  configureHttp(app);
  await app.init();
  adapter
    .getInstance()
    .post('/size', ({ body }) => (body as RequestBody).read(1024, (bytes) => bytes.length))
    .get('/outage', () => Promise.reject(new UnavailableError('the database is unavailable')))
    .get('/bug', () => Promise.reject(new Error('an internal detail')));
  await app.listen(0, '127.0.0.1');
  url = new URL(await app.getUrl());
});

afterAll(() => app.close());

/** Writes the text, leaves the connection open, and returns the first answer. */
async function answerTo(text: string): Promise<string> {
  const socket = connect(Number(url.port), url.hostname);
  socket.write(text);
  const [answer] = await once(socket, 'data');
  socket.destroy();
  return String(answer);
}

const POST = 'POST /size HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n';

test('a body that says it is too large is refused before any of it is sent', async () => {
  expect(await answerTo(`${POST}Content-Length: 1025\r\n\r\n`)).toMatch(/^HTTP\/1.1 413 .*problem\+json.*1 KiB/s);
});

test('a chunked body is refused as soon as it passes the limit, and taken up to it', async () => {
  const chunk = `200\r\n${'x'.repeat(512)}\r\n`;
  const head = `${POST}Transfer-Encoding: chunked\r\n\r\n`;
  expect(await answerTo(head + chunk.repeat(3))).toMatch(/^HTTP\/1.1 413 /);
  expect(await answerTo(`${head}${chunk.repeat(2)}0\r\n\r\n`)).toMatch(/^HTTP\/1.1 200 .*1024$/s);
});

test('headers or a body that never finish arriving get 408', async () => {
  for (const answer of await Promise.all([answerTo(POST), answerTo(`${POST}Content-Length: 10\r\n\r\n{`)])) {
    expect(answer).toMatch(/^HTTP\/1.1 408 .*problem\+json/s);
  }
});

test('a compressed body is told so, not that its JSON is broken', async () => {
  const answer = await answerTo(`${POST}Content-Encoding: gzip\r\nContent-Length: 1\r\n\r\nx`);
  expect(answer).toMatch(/^HTTP\/1.1 400 .*Content-Encoding/s);
});

test('an outage is 503 with Retry-After', async () => {
  const response = await fetch(new URL('/outage', url));
  expect([response.status, response.headers.get('retry-after')]).toEqual([503, '2']);
});

test('a bug is 500, with its cause in the log and not in the answer', async () => {
  const logged = vi.spyOn(log, 'error');
  const response = await fetch(new URL('/bug', url));
  expect(response.status).toBe(500);
  expect(await response.text()).not.toContain('internal detail');
  expect(logged.mock.calls).toMatchObject([
    [{ route: '/bug', err: { message: 'an internal detail' } }, 'request failed'],
  ]);
});
