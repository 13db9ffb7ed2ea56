// npm run screenshot
// Runs the demo for most of a minute, and saves its overview as docs/dashboard.png.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, paginate, type Delivery, type Stats } from '#client';
import { launchBrowser, openTab, settled } from '../test/dashboard/browser.js';
import { cleanUp, REPOSITORY, spawnCli } from '../test/harness/index.js';

const FILE = join(REPOSITORY, 'docs', 'dashboard.png');
const DEMO_MS = 40_000;
/** Quick, so that some deliveries run out of retries, and few are waiting for one. */
const RETRIES = '100ms,100ms,100ms,100ms,100ms';

/** The chart has a bar for each minute, so the short run's deliveries are spread over all of them. */
async function spreadOverChart(client: Client, stats: Stats): Promise<Stats> {
  const deliveries: Delivery[] = [];
  for await (const one of paginate((cursor) => client.listDeliveries('acct_demo', { cursor }))) deliveries.push(one);
  const times = deliveries.map(({ created_at }) => Date.parse(created_at));
  const first = Math.min(...times);
  const barMs = (Math.max(...times) + 1 - first) / stats.series.length;
  const series = stats.series.map((bar, index) => {
    const counts = { succeeded: 0, failed: 0, retrying: 0, pending: 0, cancelled: 0 };
    for (const { created_at, status } of deliveries) {
      if (Math.floor((Date.parse(created_at) - first) / barMs) === index) counts[status]++;
    }
    return { ...bar, counts };
  });
  return { ...stats, series };
}

try {
  const demo = spawnCli(['demo', '--port', '0', '--rate', '8', '--retry-schedule', RETRIES]);
  const link = await demo.waitUntil('print its link', () => /http\S+#token=\S+/.exec(demo.stdout)?.[0]);
  const [url = '', key = ''] = link.split('#token=');
  await sleep(DEMO_MS);

  const { page } = await openTab(await launchBrowser(), {
    viewport: { width: 1440, height: 1060 },
    deviceScaleFactor: 2,
  });
  await page.route(/\/stats\?/, async (route) => {
    const stats = (await (await route.fetch()).json()) as Stats;
    await route.fulfill({ json: await spreadOverChart(new Client({ url, key }), stats) });
  });
  await page.goto(link);
  await page.getByText('Endpoint health').waitFor();
  // One endpoint fails for good. The notices of the others come and go.
  await page.waitForFunction("document.querySelectorAll('.notice').length === 1");
  await settled(page);
  await page.screenshot({ path: FILE, fullPage: true });
  console.error(`Wrote ${FILE}`);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await demo.stop();
} finally {
  await cleanUp();
}
