import { constants } from 'node:crypto';
import { createServer as createTcpServer, type Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { createServer, type TlsOptions, type TLSSocket } from 'node:tls';
import { afterAll, afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Target } from '#sender';
import { createCertificates } from '../harness/certificates.js';
import { bareSender, portOf } from './bare-sender.js';

const certificates = createCertificates();
const ca = certificates.ca.cert;
afterAll(() => certificates.remove());
beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

const KEEP = 'HTTP/1.1 204 No Content\r\n\r\n';
const CLOSE = 'HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n';

/** Moves the sender's clock, and lets the sockets on both sides hear of what that closed. */
async function pass(seconds: number) {
  vi.advanceTimersByTime(seconds * 1000);
  for (let turn = 0; turn < 10; turn++) await setImmediate();
}

/** As nginx does, it keeps connections without saying for how long. */
async function tlsReceiver(answer = KEEP, options: TlsOptions = {}) {
  const sockets: TLSSocket[] = [];
  /** For each request, the number of its connection. */
  const used: number[] = [];
  const resumed: boolean[] = [];
  const state = { answer: answer as string | null };
  const server = createServer({ ...certificates.good, ...options }, (socket) => {
    const number = sockets.push(socket.setNoDelay().on('error', () => {}));
    resumed.push(socket.isSessionReused());
    socket.on('data', () => {
      used.push(number);
      if (state.answer === null) socket.destroy();
      else socket.write(state.answer);
    });
  });
  const port = await portOf(server);
  return { url: `https://localhost:${port}/`, port, server, sockets, used, resumed, state };
}

async function sendAfter(
  gaps: number[],
  url: string,
  { send }: Pick<ReturnType<typeof bareSender>, 'send'> = bareSender({ ca }),
) {
  for (const gap of gaps) {
    await pass(gap);
    expect(await send(url)).toMatchObject({ error: null });
  }
}

describe('a connection over TLS', () => {
  it('is used after a pause once the origin has shown that it keeps one for longer', async () => {
    const { url, used } = await tlsReceiver();
    await sendAfter([0, 10, 10, 25, 50], url);
    expect(used).toEqual([1, 2, 2, 2, 2]);
  });

  it('is kept for as many origins as there is room for, and those stay the same', async () => {
    const origins = await Promise.all(Array.from({ length: 8 }, () => tlsReceiver()));
    const { send } = bareSender({ ca, maxIdleConnections: 8 });
    for (let round = 0; round < 6; round++) {
      for (const { url } of origins) await sendAfter([5], url, { send });
    }

    const lastTwo = origins.map(({ used }) => new Set(used.slice(-2)).size);
    expect(lastTwo.filter((connections) => connections === 1).length).toBeGreaterThanOrEqual(5);
    expect(origins.flatMap(({ sockets }) => sockets).filter(({ closed }) => !closed).length).toBeLessThanOrEqual(8);
  });

  it('is closed after a minute, which shows what the next may do', async () => {
    const { url, used, sockets } = await tlsReceiver();
    const sender = bareSender({ ca });
    await sendAfter([0], url, sender);
    await pass(60);
    expect(sockets[0].closed).toBe(true);
    await sendAfter([0, 55], url, sender);
    expect(used).toEqual([1, 2, 2]);
  });

  it('is not used near the time at which the origin closed the last one', async () => {
    const { url, used, sockets } = await tlsReceiver();
    const sender = bareSender({ ca });
    await sendAfter([0, 60], url, sender);
    await pass(5);
    sockets[1].destroy();
    await pass(0);
    await sendAfter([0, 3, 4], url, sender);
    expect(used).toEqual([1, 2, 3, 3, 4]);
  });

  it('is no longer kept for an origin where one that looked open was dead', async () => {
    const { url, used, state } = await tlsReceiver();
    const sender = bareSender({ ca });
    await sendAfter([0, 60], url, sender);
    await pass(10);
    state.answer = null;
    expect(await sender.send(url)).toMatchObject({ staleConnection: true });
    state.answer = KEEP;
    await sendAfter([0, 1, 10, 10, 10], url, sender);
    expect(used).toEqual([1, 2, 2, 3, 3, 4, 5, 6]);
  });

  it('is kept no longer than a Keep-Alive header offers', async () => {
    const { url, used } = await tlsReceiver('HTTP/1.1 204 No Content\r\nKeep-Alive: timeout=5\r\n\r\n');
    await sendAfter([0, 2, 4, 4, 4], url);
    expect(used).toEqual([1, 1, 2, 3, 4]);
  });

  it('makes way for the next at a server that takes one connection at a time', async () => {
    const { server, used } = await tlsReceiver();
    let turn = Promise.resolve();
    const gate = createTcpServer({ pauseOnConnect: true }, (socket: Socket) => {
      turn = turn.then(
        () =>
          new Promise((done) =>
            server.emit(
              'connection',
              socket.on('close', () => done()),
            ),
          ),
      );
    });
    const url = `https://localhost:${await portOf(gate)}/`;
    const { send } = bareSender({ ca });
    const both = [send(url), send(url)];
    await Promise.race(both);
    await pass(1.5);
    expect(await Promise.all(both)).toMatchObject([{ error: null }, { error: null }]);

    await pass(10);
    const later = send(url);
    await pass(1.5);
    expect(await later).toMatchObject({ error: null });
    expect(used).toEqual([1, 2, 3]);
  });

  it('gives way to a full handshake after ten minutes, however busy it is', async () => {
    const { url, used, resumed } = await tlsReceiver('HTTP/1.1 204 No Content\r\nKeep-Alive: timeout=600\r\n\r\n');
    await sendAfter([0, ...Array(12).fill(50)], url);
    expect(used).toEqual([...Array(12).fill(1), 2]);
    expect(resumed).toEqual([false, false]);
  });
});

describe.each(['TLSv1.2', 'TLSv1.3'] as const)('a %s session', (maxVersion) => {
  it('is resumed until ten minutes after the certificate was checked', async () => {
    const { url, resumed } = await tlsReceiver(CLOSE, { maxVersion, sessionTimeout: 3600 });
    await sendAfter([0, 300, 299, 1, 1], url);
    expect(resumed).toEqual([false, true, true, false, true]);
  });

  it('does not vouch for the server under another name or another authority', async () => {
    const { url, port, used } = await tlsReceiver(CLOSE, { maxVersion });
    const { send } = bareSender({ ca });
    const trusting = (authority: string) => ({
      target: new Target(
        url,
        {},
        { tokenKey: 'ep_1', oauth: null, tls: { certificate: null, key: null, ca: authority } },
      ),
    });
    expect(await send(url)).toMatchObject({ error: null });
    expect(await send(url, {}, trusting(ca))).toMatchObject({ error: null });
    expect(await send(`https://other.test:${port}/`)).toMatchObject({ error: 'tls' });
    expect(await send(url, {}, trusting(certificates.selfSigned.cert))).toMatchObject({ error: 'tls' });
    expect(used).toHaveLength(2);
  });

  it('does not vouch for a server that will not resume it and has another certificate now', async () => {
    const { url, server, used } = await tlsReceiver(CLOSE, { maxVersion });
    const sender = bareSender({ ca });
    await sendAfter([0, 0], url, sender);
    server.setSecureContext({ ...certificates.selfSigned, maxVersion });
    server.setTicketKeys(Buffer.alloc(48));

    expect(await sender.send(url)).toMatchObject({ error: 'tls' });
    expect(used).toHaveLength(2);
  });

  it('is not kept from a certificate that was refused', async () => {
    const { url, used } = await tlsReceiver(CLOSE, { ...certificates.wrongName, maxVersion });
    const { send } = bareSender({ ca });
    for (let turn = 0; turn < 3; turn++) expect(await send(url)).toMatchObject({ error: 'tls' });
    expect(used).toEqual([]);
  });

  it('is not resumed with a client certificate', async () => {
    const { url, resumed } = await tlsReceiver(CLOSE, { maxVersion, ca, requestCert: true });
    const tls = { certificate: certificates.good.cert, key: certificates.good.key, ca };
    const target = new Target(url, {}, { tokenKey: 'ep_1', oauth: null, tls });
    const { send } = bareSender();
    for (let turn = 0; turn < 2; turn++) expect(await send(url, {}, { target })).toMatchObject({ error: null });
    expect(resumed).toEqual([false, false]);
  });
});

it('fails no attempt at a server that ends the handshake when it is offered a session', async () => {
  const options = { maxVersion: 'TLSv1.2', secureOptions: constants.SSL_OP_NO_TICKET } as const;
  const { url, server, used } = await tlsReceiver(CLOSE, options);
  let offers = 0;
  const issued = new Set<string>();
  server.on('newSession', (id, _data, done) => {
    issued.add(id.toString('hex'));
    done();
  });
  server.on('resumeSession', (id, done) =>
    done(issued.has(id.toString('hex')) ? new Error(`${++offers}`) : null, null),
  );
  await sendAfter([0, 0, 0, 0], url);
  expect({ offers, requests: used.length }).toEqual({ offers: 1, requests: 4 });
});

it.each(['X25519', 'P-256', 'P-384', 'P-521', 'X448', 'ffdhe2048'])(
  'reaches a server that has only %s',
  async (ecdhCurve) => {
    await sendAfter([0], (await tlsReceiver(CLOSE, { ecdhCurve })).url);
  },
);

// Node 20's OpenSSL has none. CI runs this file on Node 26 too.
if (!process.versions.openssl.startsWith('3.0.')) {
  describe('a post-quantum key exchange', () => {
    const POST_QUANTUM = { ecdhCurve: 'X25519MLKEM768' };

    it('is kept when a session is resumed', async () => {
      const { url, resumed } = await tlsReceiver(CLOSE, POST_QUANTUM);
      await sendAfter([0, 0, 0], url);
      expect(resumed).toEqual([false, true, true]);
    });

    it('is offered again to a server that did without it and now demands it', async () => {
      const { url, server, resumed } = await tlsReceiver(CLOSE, { ecdhCurve: 'X25519' });
      const sender = bareSender({ ca });
      await sendAfter([0, 0, 0], url, sender);
      server.setSecureContext({ ...certificates.good, ...POST_QUANTUM });
      await sendAfter([0], url, sender);
      expect(resumed).toEqual([false, true, true, false]);
    });
  });
}
