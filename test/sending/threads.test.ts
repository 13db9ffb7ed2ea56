import { syncBuiltinESMExports } from 'node:module';
import { createServer } from 'node:tls';
import threads, { type Worker, type WorkerOptions } from 'node:worker_threads';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Target } from '#sender';
import { createCertificates } from '../harness/certificates.js';
import { waitFor } from '../harness/index.js';
import { bareSender, body, listen, portOf } from './bare-sender.js';

// A thread runs the built code, without the flags with which this process reads the source.
const RealWorker = threads.Worker;
class BuiltWorker extends RealWorker {
  constructor(path: string, options: WorkerOptions) {
    super(path.replace(/libs(.sender.*)\.ts$/, 'dist/libs$1.js'), { ...options, execArgv: [] });
  }
}
function useWorker(Worker: unknown) {
  Object.assign(threads, { Worker });
  syncBuiltinESMExports();
}
beforeAll(() => useWorker(BuiltWorker));
afterAll(() => useWorker(RealWorker));

const certificates = createCertificates();
const ca = certificates.ca.cert;
afterAll(() => certificates.remove());

/** The threads that are started from now until the test ends. */
function watchThreads() {
  const started: Worker[] = [];
  const note = (worker: Worker) => started.push(worker);
  process.on('worker', note);
  onTestFinished(() => void process.off('worker', note));
  return started;
}

async function tlsReceiver(headers: string, options = {}) {
  const seen = { connections: 0, requests: [] as Buffer[] };
  const server = createServer({ ...certificates.good, ...options }, (socket) => {
    seen.connections++;
    socket.on('error', () => {});
    socket.on('data', (request: Buffer) => {
      seen.requests.push(request);
      socket.write(`HTTP/1.1 200 OK\r\n${headers}Content-Length: 3\r\n\r\n\x00\xff\xe9`, 'latin1');
    });
  });
  return { url: `https://localhost:${await portOf(server)}/`, seen, server };
}

describe('sending threads', () => {
  it('carry a request and its answer byte for byte, with a client certificate, on one kept connection', async () => {
    const { url, seen } = await tlsReceiver('', { ca, requestCert: true });
    const tls = { certificate: certificates.good.cert, key: certificates.good.key, ca };
    const target = new Target(url, {}, { tokenKey: 'ep_1', oauth: null, tls });
    const { send } = bareSender({ threads: 3 });

    for (let turn = 0; turn < 3; turn++) {
      expect(await send(url, {}, { target })).toMatchObject({ error: null, responseBody: Buffer.of(0, 0xff, 0xe9) });
    }
    expect(seen.requests[0].subarray(-body.length)).toEqual(body);
    expect(seen.connections).toBe(1);
  });

  it('start only when they have work, and share a receiver only if it closes after each answer', async () => {
    const [keeps, closes] = [await tlsReceiver(''), await tlsReceiver('Connection: close\r\n')];
    const burst = async (url: string) => {
      const started = watchThreads();
      const { send } = bareSender({ ca, threads: 3 });
      await send(url);
      const results = await Promise.all(Array.from({ length: 40 }, () => send(url)));
      expect(results.filter(({ error }) => error !== null)).toEqual([]);
      return started.length;
    };

    expect([await burst(keeps.url), await burst(closes.url)]).toEqual([1, 3]);
  });

  it('let a receiver that has just answered pass the handshakes that wait for others', async () => {
    const { url, server } = await tlsReceiver('Connection: close\r\n');
    const [ports, byAddress] = [[] as unknown[], url.replace('localhost', '127.0.0.1')];
    let place = NaN;
    server.on('connection', ({ remotePort }) => ports.push(remotePort));
    server.on('secureConnection', ({ servername, remotePort }) => !servername && (place = ports.indexOf(remotePort)));
    const { send } = bareSender({ ca, threads: 1 });
    await send(byAddress);

    const flood = Array.from({ length: 300 }, () => send(url));
    await send(byAddress);

    expect(place).toBeLessThan(150);
    expect((await Promise.all(flood)).filter(({ error }) => error !== null)).toEqual([]);
  });

  it('hold a rate limit together', async () => {
    const { url, seen } = await tlsReceiver('Connection: close\r\n');
    const { send } = bareSender({ ca, threads: 3 });
    await send(url);

    const rateLimit = { key: 'ep_1', perSecond: 0.01 };
    const results = await Promise.all(Array.from({ length: 40 }, () => send(url, {}, { rateLimit })));

    expect(results.filter(({ deferred }) => !deferred)).toHaveLength(1);
    expect(seen.requests).toHaveLength(2);
  });

  it("count a deadline from the attempt's start, however old the process is", async () => {
    const port = await listen(() => {});
    const result = await bareSender({ threads: 1, timeoutMs: 300 }).send(`http://127.0.0.1:${port}/`);

    expect(result.error).toBe('timeout');
    expect(result.durationMs).toBeGreaterThanOrEqual(299);
  });

  it('blame no receiver when one of them dies, say why, and go on with a new one', async () => {
    let connections = 0;
    const silent = await listen(() => connections++);
    const { url } = await tlsReceiver('');
    const [started, failures] = [watchThreads(), [] as Error[]];
    const { send } = bareSender({ ca, threads: 1, onThreadFailure: (error) => failures.push(error) });

    const cutOff = send(`http://127.0.0.1:${silent}/`);
    await waitFor(() => connections === 1);
    await started[0].terminate();

    expect(await cutOff).toMatchObject({ ownFault: { part: 'resources', interrupted: true } });
    expect(failures).toHaveLength(1);
    expect(await send(url)).toMatchObject({ error: null });
  });

  it('know that one which died before it was ready has sent nothing', async () => {
    const { url, seen } = await tlsReceiver('');
    process.once('worker', (worker) => void worker.terminate());

    expect(await bareSender({ ca, threads: 1 }).send(url)).toMatchObject({ ownFault: { interrupted: false } });
    expect(seen.connections).toBe(0);
  });
});
