import { once } from 'node:events';
import { createServer, type TLSSocket } from 'node:tls';
import { Worker } from 'node:worker_threads';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { createCertificates } from '../harness/certificates.js';
import { waitFor } from '../harness/index.js';
import { bareSender, portOf } from './bare-sender.js';

const certificates = createCertificates();
const ca = certificates.ca.cert;
afterAll(() => certificates.remove());

const [CONNECTIONS, ANSWERS] = [0, 1];

/** It has a thread of its own, so that it can answer while the sender's stands still. */
const RECEIVER = `
  const { parentPort, workerData: { options, counts, answer } } = require('node:worker_threads');
  const server = require('node:tls').createServer(options, (socket) => {
    Atomics.add(counts, ${CONNECTIONS}, 1);
    socket.setNoDelay().on('error', () => {}).on('data', () => socket.write(answer, () => {
      Atomics.add(counts, ${ANSWERS}, 1);
      Atomics.notify(counts, ${ANSWERS});
    }));
  });
  server.listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));`;

describe('an answer over TLS', () => {
  it.each([204, 503])('of %i that comes while the sender is busy leaves its connection in use', async (statusCode) => {
    const counts = new Int32Array(new SharedArrayBuffer(8));
    const answer = `HTTP/1.1 ${statusCode} X\r\nKeep-Alive: timeout=600\r\nContent-Length: 0\r\n\r\n`;
    const options = { cert: certificates.good.cert, key: certificates.good.key };
    const worker = new Worker(RECEIVER, { eval: true, execArgv: [], workerData: { options, counts, answer } });
    onTestFinished(async () => void (await worker.terminate()));
    const [port] = await once(worker, 'message');
    const { send } = bareSender({ ca });

    await send(`https://localhost:${port}/`);
    for (let answered = 1; answered <= 3; answered++) {
      await waitFor(() => counts[ANSWERS] === answered);
      const sending = send(`https://localhost:${port}/`);
      // This follows the write, in the same turn of the event loop.
      setImmediate(() => Atomics.wait(counts, ANSWERS, answered, 5000));
      expect(await sending).toMatchObject({ statusCode });
    }
    expect(counts[CONNECTIONS]).toBe(1);
  });

  it('that comes before the request was read ends its connection, once the request is written', async () => {
    // Far more than the operating system buffers, so that the answer does come first.
    const body = Buffer.alloc(32 * 1024 * 1024);
    const sockets: TLSSocket[] = [];
    const server = createServer(certificates.good, (socket) => {
      sockets.push(socket.on('error', () => {}));
      socket.once('data', () => socket.write('HTTP/1.1 204 No Content\r\nKeep-Alive: timeout=600\r\n\r\n'));
    });
    const url = `https://localhost:${await portOf(server)}/`;

    expect(await bareSender({ ca }).send(url, {}, { body })).toMatchObject({ error: null });
    await waitFor(() => sockets[0].closed);
    expect(sockets[0].bytesRead).toBeGreaterThan(body.length);
  });
});
