import { allStored } from '../stage/stage.js';
import { startTlsFront } from '../stage/tls-front.js';
import { inParallel, message } from '../stage/workload.js';
import { deliver, type Feature } from './feature.js';

const ENDPOINTS = 50;
const PADDING = 'x'.repeat(99 * 1024);

export const ONE_ENDPOINT: Feature = {
  name: 'one endpoint',
  size: [500, 'deliveries'],
  async prepare(scene, size, account) {
    await scene.service.addAccounts([account], `${scene.stage.origin}/ok`);
    return () => deliver(scene, account, size);
  },
};

export const SENDING: Feature[] = [
  {
    name: 'OAuth',
    size: [500, 'deliveries'],
    async prepare(scene, size, account) {
      const { origin } = scene.stage;
      const auth = { type: 'oauth2', token_url: `${origin}/token`, client_id: 'bench', client_secret: 'bench-secret' };
      await scene.service.addAccounts([account], `${origin}/ok`, { auth });
      return () => deliver(scene, account, size);
    },
  },
  {
    name: 'mutual TLS',
    size: [500, 'deliveries'],
    async prepare(scene, size, account) {
      const front = await startTlsFront(
        scene.stage.origin,
        ({ ca }) => `ssl_verify_client on; ssl_client_certificate ${ca.certFile};`,
      );
      const { good, ca } = front.certificates;
      const tls = { client_certificate: good.cert, client_key: good.key, ca: ca.cert };
      await scene.service.addAccounts([account], `${front.originOf('mutual')}/ok`, { tls });
      return () => deliver(scene, account, size);
    },
  },
  {
    name: `${ENDPOINTS} endpoints`,
    size: [10, 'messages'],
    async prepare({ stage, service, database }, size, account) {
      await service.addAccounts([account], `${stage.origin}/ok`);
      for (let n = 1; n < ENDPOINTS; n++) {
        const url = `${stage.origin}/ok/${account}/${n}`;
        await service.request('POST', `/v1/accounts/${account}/endpoints`, JSON.stringify({ url }));
      }
      const messages = Array.from({ length: size }, (_, n) => message(account, account, n));
      return async () =>
        void (await stage.rate(size * ENDPOINTS, () => service.publish([messages]), allStored(database)));
    },
  },
  {
    name: '100 KiB bodies',
    size: [50, 'deliveries'],
    async prepare({ stage, service, database }, size, account) {
      await service.addAccounts([account], `${stage.origin}/ok`);
      const messages = Array.from({ length: size }, (_, n) => message(account, account, n));
      for (const { data } of messages) data.padding = PADDING;
      const publish = (): Promise<void> =>
        inParallel(messages, 8, (one) => service.request('POST', '/v1/messages', JSON.stringify(one)));
      return async () => void (await stage.rate(size, publish, allStored(database)));
    },
  },
];
