import { launchBrowser, openTab, settled } from '../../test/dashboard/browser.js';
import type { Topic } from '../../test/harness/index.js';
import { allSigned } from '../stage/stage.js';
import { batches } from '../stage/workload.js';
import { addHistory, type Feature } from './feature.js';

const RECEIPTS = 20;

export const HISTORY: Feature[] = [
  {
    name: 'the feed',
    size: [500, 'messages'],
    async prepare(scene, size, account) {
      await addHistory(scene, account, size);
      return async () => {
        for (let read = 0, after = ''; read < size;) {
          const page = JSON.parse(await scene.service.request('GET', `/v1/accounts/${account}/feed?limit=100${after}`));
          read += page.data.length;
          after = `&after=${page.next_cursor}`;
        }
      };
    },
  },
  {
    name: `${RECEIPTS} receipts`,
    size: [500, 'deliveries since'],
    async prepare(scene, size, account) {
      const { service, database } = scene;
      await addHistory(scene, account, RECEIPTS);
      const path = `/v1/accounts/${account}/deliveries`;
      const { data } = JSON.parse(await service.request('GET', path));
      await addHistory(scene, `${account}_later`, size);
      await allSigned(database);
      return async () => {
        for (const { id } of data) await service.request('GET', `${path}/${id}/receipt`);
      };
    },
  },
  {
    name: 'erasure',
    size: [500, 'payloads'],
    async prepare(scene, size, account) {
      await addHistory(scene, account, size);
      return async () => void (await scene.service.request('DELETE', `/v1/accounts/${account}/payloads`));
    },
  },
  {
    name: 'closing',
    size: [500, 'messages'],
    async prepare(scene, size, account) {
      await addHistory(scene, account, size);
      return async () => void (await scene.service.request('DELETE', `/v1/accounts/${account}`));
    },
  },
  {
    name: "the dashboard's first page",
    size: [500, 'deliveries'],
    async prepare(scene, size, account) {
      await addHistory(scene, account, size);
      const { url } = JSON.parse(await scene.service.request('POST', `/v1/accounts/${account}/dashboard-links`, '{}'));
      const browser = await launchBrowser();
      const { page } = await openTab(browser);
      return async () => {
        await page.goto(url);
        await settled(page);
      };
    },
  },
];

/** The records are rejected for their time, so each is judged again and stays open. */
export function redrive(topic: Topic): Feature {
  return {
    name: 'redrive',
    size: [200, 'records'],
    async prepare({ service }, size, account) {
      const records = [...batches([account], account, size)].flat().map((one) => ({ ...one, timestamp: 'never' }));
      await topic.produce(records);
      await topic.consumed();
      const filter = JSON.stringify({ account_id: account });
      return async () => void (await service.request('POST', '/v1/rejected-messages/redrive', filter));
    },
  };
}
