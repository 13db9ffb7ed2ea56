import { afterAll, describe, expect, it } from 'vitest';
import { createCertificates } from '../harness/certificates.js';
import { lacks } from '../harness/needs.js';
import { startNginx } from '../harness/nginx.js';
import { bareSender } from './bare-sender.js';

describe.skipIf(lacks('nginx'))('an nginx that refuses some requests', () => {
  const certificates = createCertificates();
  const { ca, good } = certificates;
  afterAll(() => certificates.remove());

  it('accepts ours when it demands an Accept header, before and after a reload', async () => {
    const nginx = await startNginx({ server: 'if ($http_accept = "") { return 403; } return 204;' });
    const { send } = bareSender();
    expect(await send(nginx.origin)).toMatchObject({ statusCode: 204 });
    await nginx.reload();
    expect(await send(nginx.origin, {}, { newConnection: true })).toMatchObject({ statusCode: 204 });
  });

  it('is said to demand a client certificate', async () => {
    const { origin } = await startNginx({
      listen: 'ssl',
      server: `ssl_certificate ${good.certFile}; ssl_certificate_key ${good.keyFile};
               ssl_client_certificate ${ca.certFile}; ssl_verify_client on; return 204;`,
    });
    expect(await bareSender({ ca: ca.cert }).send(origin)).toMatchObject({
      statusCode: 400,
      errorMessage: expect.stringContaining('demands a client certificate'),
    });
  });
});
