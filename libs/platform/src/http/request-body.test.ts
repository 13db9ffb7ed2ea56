import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BodyMemory, RequestBody } from './request-body.js';

const MIB = 1024 * 1024;

test('while the largest bodies fill their room, a medium and a small chunked one pass, and a long chunked one waits', async () => {
  const releases: (() => void)[] = [];
  const memory = new BodyMemory();
  const server = createServer((request, response) =>
    new RequestBody({ request, memory }).read(16 * MIB, async ({ length }) => {
      if (length === 16 * MIB) await new Promise<void>((release) => releases.push(release));
      response.end(String(length));
    }),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const post = async (body) =>
    (
      await fetch(`http://127.0.0.1:${server.address().port}`, {
        method: 'POST',
        body,
        duplex: 'half',
        headers: { 'content-type': 'application/json' },
      })
    ).json();
  const chunked = (size: number) => new Blob([Buffer.alloc(size)]).stream();
  const largest = Array.from({ length: 3 }, () => post(Buffer.alloc(16 * MIB)));
  await vi.waitUntil(() => releases.length === 3, 30_000);

  const long = post(chunked(70_000)).then((size) => [size, releases.length]);
  expect([await post(Buffer.alloc(MIB)), await post(chunked(1000))]).toEqual([MIB, 1000]);
  for (const release of releases.splice(0)) release();
  expect(await long).toEqual([70_000, 0]);
  await Promise.all(largest);
}, 60_000);
