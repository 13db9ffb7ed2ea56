import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { onCleanUp, programPath } from '../harness/index.js';

export const DESKTOP = { width: 1360, height: 860 };
export const PHONE = { width: 375, height: 740 };

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export interface Tab {
  page: Page;
  /** Console errors and warnings, uncaught errors, and anything that the Content-Security-Policy stopped. */
  complaints: string[];
  /** Every request, in order. */
  requests: URL[];
}

export async function launchBrowser(): Promise<Browser> {
  const browser = await chromium.launch({
    executablePath: programPath('chromium'),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
  });
  onCleanUp(() => browser.close());
  return browser;
}

/** A tab that shares no storage with any other. */
export async function openTab(browser: Browser, options: BrowserContextOptions = {}): Promise<Tab> {
  const context = await browser.newContext({
    viewport: DESKTOP,
    locale: 'en-US',
    timezoneId: 'UTC',
    reducedMotion: 'reduce',
    ...options,
  });
  context.setDefaultTimeout(45_000);
  const page = await context.newPage();
  const tab: Tab = { page, complaints: [], requests: [] };
  // Chromium reports a violation of the policy as a console error.
  page.on('console', (message) => {
    if (['error', 'warning'].includes(message.type()))
      tab.complaints.push(`${message.text()} ${message.location().url}`);
  });
  page.on('pageerror', (error) => tab.complaints.push(error.message));
  page.on('request', (request) => tab.requests.push(new URL(request.url())));
  return tab;
}

/** Waits until the page has a heading and nothing on it is still loading. */
export async function settled(page: Page): Promise<void> {
  await page.locator('body:has(h1):not(:has(.loading))').waitFor();
}

/** What axe-core rates as serious or critical. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  const { violations } = await page.evaluate<any>("axe.run(document, { resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }: any) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }: any) => nodes.map((node: any) => `${id}: ${node.html} ${node.failureSummary}`));
}
