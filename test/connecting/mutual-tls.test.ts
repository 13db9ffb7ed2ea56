import { once } from 'node:events';
import { createServer, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import type { TLSSocket } from 'node:tls';
import { beforeAll, describe, expect, it } from 'vitest';
import { type Certificate, type Certificates, createCertificates } from '../harness/certificates.js';
import { onCleanUp, type Server, startServer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { Customer } from '../sending/customer.js';
import { startApache } from './apache.js';
import { change, customerWith, firstAttempt } from './scene.js';

describe.skipIf(lacks('openssl'))('an endpoint with TLS settings', () => {
  let server: Server;
  /** The server trusts this authority as it does the public ones. */
  let open: Certificates;
  let own: Certificates;
  beforeAll(async () => {
    [open, own] = [createCertificates(), createCertificates()];
    for (const made of [open, own]) onCleanUp(made.remove);
    server = await startServer({ env: { RETRY_SCHEDULE: '1h', NODE_EXTRA_CA_CERTS: open.ca.certFile } });
  });

  const presenting = ({ cert, key }: Certificate) => ({ client_certificate: cert, client_key: key });

  /** It notes who made each request, and how. It answers as a token URL would, which a receiver may too. */
  async function listen({ cert, key }: Certificate, options: ServerOptions = {}) {
    const seen: { client: string | null; connection: number | undefined; resumed: boolean }[] = [];
    const defaults = { cert, key, ca: own.ca.cert, requestCert: true, keepAliveTimeout: 60_000 };
    const listener = createServer({ ...defaults, ...options }, (request, response) => {
      const socket = request.socket as TLSSocket;
      const client = socket.getPeerX509Certificate()?.subject.replace('CN=pdfrelay-test-', '') ?? null;
      seen.push({ client, connection: socket.remotePort, resumed: socket.isSessionReused() });
      request.resume().on('end', () => response.end('{"access_token":"tok_1"}'));
    });
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    onCleanUp(() => listener.close().closeAllConnections());
    const url = `https://127.0.0.1:${(listener.address() as AddressInfo).port}/hook`;
    return { url, seen, dropConnections: () => listener.closeAllConnections() };
  }

  const attemptAt = async (url: string, tls: object | null, fields: object = {}) =>
    firstAttempt((await customerWith(server, url, { tls, ...fields })).customer);

  describe.each(['TLSv1.2', 'TLSv1.3'] as const)('over %s', (maxVersion) => {
    it('presents its certificate, and trusts its authority', async () => {
      const { url, seen } = await listen(own.good, { maxVersion });
      expect(await attemptAt(url, { ...presenting(own.good), ca: own.ca.cert })).toMatchObject({ status_code: 200 });
      expect(seen).toMatchObject([{ client: 'good' }]);
    });

    it('is told that the server wants a certificate', async () => {
      const { url } = await listen(open.good, { maxVersion });
      expect(await attemptAt(url, null)).toMatchObject({
        error: 'tls',
        error_message: expect.stringContaining('demands a client certificate'),
      });
    });

    it('is pointed to its certificate when the server refuses that', async () => {
      const { url, seen } = await listen(open.good, { maxVersion });
      expect((await attemptAt(url, presenting(own.expired))).error_message).toContain('the client certificate');
      expect(seen).toEqual([]);
    });

    it("never uses another endpoint's connection or session, and keeps its own connection", async () => {
      const { url, seen, dropConnections } = await listen(open.good, { maxVersion, rejectUnauthorized: false });
      const customers: Customer[] = [];
      for (const tls of [presenting(own.good), presenting(own.wrongName), null]) {
        customers.push((await customerWith(server, url, { tls })).customer);
      }
      const round = async () => {
        for (const customer of customers) await customer.until(await customer.publish(), 'succeeded');
        return seen.splice(0);
      };

      const [first, second] = [await round(), await round()];
      dropConnections();
      const third = await round();

      expect(second).toEqual(first);
      expect(first).toMatchObject(['good', 'wrong-name', null].map((client) => ({ client, resumed: false })));
      expect(third).toMatchObject(['good', 'wrong-name', null].map((client) => ({ client, resumed: client === null })));
    });
  });

  describe.skipIf(lacks('apache2'))('at an Apache that asks for the certificate on one path', () => {
    const outcomes = ({ attempts }: any) => attempts.map(({ status_code, free }: any) => [status_code, free ?? false]);

    it('is delivered over TLS 1.2 at no cost, whatever its error page says', async () => {
      const url = await startApache(own, 'ErrorDocument 403 "No entry"');
      const { customer } = await customerWith(server, url, { tls: { ...presenting(own.good), ca: own.ca.cert } });
      expect(outcomes(await customer.until(await customer.publish(), 'succeeded'))).toEqual([
        [403, true],
        [200, false],
      ]);
      expect(outcomes(await customer.until(await customer.publish(), 'succeeded'))).toEqual([[200, false]]);
    });

    it('gets its token there, and is told when it has no certificate', async () => {
      const [url, receiver] = [await startApache(own), await listen(own.good)];
      const auth = { type: 'oauth2', token_url: url, client_id: 'id', client_secret: 'hunter2' };
      const ca = own.ca.cert;
      expect(await attemptAt(receiver.url, { ...presenting(own.good), ca }, { auth })).toMatchObject({
        status_code: 200,
      });
      expect((await attemptAt(url, { ca })).error_message).toContain('demands a client certificate');
    });

    it('is told the way out when that serves only TLS 1.3', async () => {
      const url = await startApache(own, 'SSLProtocol TLSv1.3');
      const { customer } = await customerWith(server, url, { tls: { ...presenting(own.good), ca: own.ca.cert } });
      const { attempts } = await customer.until(await customer.publish(), 'retrying', 2);
      expect(attempts[1].error_message).toMatch(/TLS 1.2 was refused.*must also allow TLS 1.2/);
    });
  });

  it("lends nothing to its account's other endpoints, or to a message's own URL", async () => {
    const { url, seen } = await listen(open.good, { rejectUnauthorized: false });
    const { customer, endpoint } = await customerWith(server, url, { tls: presenting(own.good) });
    await firstAttempt(customer);
    await change(server, endpoint, { event_types: ['job.failed'] });
    await customer.until(await customer.publish(url), 'succeeded');
    await customer.addEndpoint(`${url}/other`);
    await firstAttempt(customer);
    expect(seen.map(({ client }) => client)).toEqual(['good', null, null]);
  });

  it('trusts its authority alone, and for itself alone', async () => {
    const [ownServer, openServer] = [
      await listen(own.good, { requestCert: false }),
      await listen(open.good, { requestCert: false }),
    ];
    expect(await attemptAt(ownServer.url, { ca: own.ca.cert })).toMatchObject({ status_code: 200 });
    expect(await attemptAt(openServer.url, null)).toMatchObject({ status_code: 200 });

    expect(await attemptAt(ownServer.url, null)).toMatchObject({ error: 'tls' });
    expect(await attemptAt(ownServer.url, { ca: open.ca.cert })).toMatchObject({ error: 'tls' });
    expect(await attemptAt(openServer.url, { ca: own.ca.cert })).toMatchObject({ error: 'tls' });
  });

  it("may trust a self-signed certificate, and still checks a certificate's name and dates", async () => {
    const errorAt = async (presented: Certificate, { cert }: Certificate) =>
      (await attemptAt((await listen(presented, { requestCert: false })).url, { ca: cert })).error_message;
    expect(await errorAt(own.selfSigned, own.selfSigned)).toBeNull();
    expect(await errorAt(own.wrongName, own.ca)).toContain('another host name');
    expect(await errorAt(own.expired, own.ca)).toContain('expired');
  });

  it('leaves its open connection behind when its certificate or its authority changes', async () => {
    const { url, seen } = await listen(own.good, { rejectUnauthorized: false });
    const ca = own.ca.cert;
    const { customer, endpoint } = await customerWith(server, url, { tls: { ...presenting(own.good), ca } });
    const errors = [(await firstAttempt(customer)).error];
    for (const tls of [{ ...presenting(own.wrongName), ca }, { ca }, { ca: open.ca.cert }, null]) {
      await change(server, endpoint, { tls });
      errors.push((await firstAttempt(customer)).error);
    }

    expect(errors).toEqual([null, null, null, 'tls', 'tls']);
    expect(seen).toMatchObject(['good', 'wrong-name', null].map((client) => ({ client, resumed: false })));
  });

  it.each(['own', 'public'])('presents its certificate to a token URL that has an %s authority', async (kind) => {
    const [receiver, provider] = [await listen(own.good), await listen(kind === 'own' ? own.good : open.good)];
    const auth = { type: 'oauth2', token_url: provider.url, client_id: 'id', client_secret: 'hunter2' };
    const attempt = await attemptAt(receiver.url, { ...presenting(own.good), ca: own.ca.cert }, { auth });
    expect(attempt).toMatchObject({ status_code: 200 });
    expect(provider.seen).toMatchObject([{ client: 'good' }]);
  });
});
