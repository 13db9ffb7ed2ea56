// npm run screenshot [-- MINUTES]
// Runs the demo, 15 minutes by default so that the chart is full, and saves its overview as docs/dashboard.png.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchBrowser, openTab, settled } from '../test/dashboard/browser.js';
import { cleanUp, REPOSITORY, spawnCli } from '../test/harness/index.js';

const FILE = join(REPOSITORY, 'docs', 'dashboard.png');
const minutes = Number(process.argv[2] ?? 15);
if (!(minutes >= 0)) throw new Error('Give the minutes that the demo should run, such as: npm run screenshot -- 2');

try {
  const demo = spawnCli(['demo', '--port', '0']);
  const link = await demo.waitUntil('print its link', () => /http\S+#token=\S+/.exec(demo.stdout)?.[0]);
  console.error(`The demo is running. The picture is taken in ${minutes} min.`);
  await sleep(minutes * 60_000);

  const { page } = await openTab(await launchBrowser(), {
    viewport: { width: 1280, height: 1060 },
    deviceScaleFactor: 2,
  });
  await page.goto(link);
  await page.getByRole('button', { name: '15 min' }).click();
  await page.waitForLoadState('networkidle');
  await page.mouse.move(0, 0);
  await settled(page);
  await page.screenshot({ path: FILE });
  console.error(`Wrote ${FILE}`);
  await demo.stop();
} finally {
  await cleanUp();
}
