import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { onCleanUp, uniqueName, waitFor, type Api } from '../harness/index.js';
import { startReceiver, type Receiver, type Script } from '../harness/receiver.js';
import { openTab, settled, type Tab } from './browser.js';

/** A delivery runs through its whole schedule within moments. */
export const QUICK_RETRIES = { RETRY_SCHEDULE: '20ms,20ms,20ms,20ms,20ms' };

export async function receiverThat(script: Script): Promise<Receiver> {
  const receiver = await startReceiver(script);
  onCleanUp(() => receiver.close());
  return receiver;
}

/** An account, and what a test does to it behind the dashboard's back. */
export class TestAccount {
  readonly path: string;

  private constructor(
    private readonly api: Api,
    readonly id: string,
  ) {
    this.path = `/accounts/${id}`;
  }

  static async create(api: Api, name?: string): Promise<TestAccount> {
    const customer = new TestAccount(api, uniqueName('acct'));
    await customer.call('PUT', '', { name });
    return customer;
  }

  async call(method: string, route: string, body?: unknown): Promise<any> {
    const reply = await this.api.request(method, `/v1${this.path}${route}`, body);
    if (reply.status >= 300) throw new Error(`${method} ${route}: ${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  addEndpoint(url: string, more: object = {}): Promise<any> {
    return this.call('POST', '/endpoints', { url, ...more });
  }

  /** Each message is a `job.completed` of this account unless it says otherwise. */
  async publish(...messages: object[]): Promise<any[]> {
    const whole = messages.map((message) => ({ event: 'job.completed', account_id: this.id, ...message }));
    return (await this.api.post('/v1/messages', whole)).body.data;
  }

  /** Publishes one job, waits until its delivery has the status, and gives the delivery. */
  async deliver(message: object, status: string): Promise<any> {
    const [outcome] = await this.publish(message);
    return waitFor(async () => {
      const delivery = await this.call('GET', `/deliveries/${outcome.delivery_ids[0]}`);
      return delivery.status === status && delivery;
    });
  }

  /** Opens a new dashboard link, at one of the account's pages. */
  async open(browser: Browser, page = '', options?: BrowserContextOptions): Promise<Tab> {
    const { token } = await this.call('POST', '/dashboard-links', {});
    return signIn(browser, `${this.api.url}${this.path}${page}`, token, options);
  }
}

export async function signIn(
  browser: Browser,
  url: string,
  key: string,
  options?: BrowserContextOptions,
): Promise<Tab> {
  const tab = await openTab(browser, options);
  await tab.page.goto(`${url}#token=${key}`);
  await settled(tab.page);
  return tab;
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole('button', { name, exact: true });
}

export function navigate(page: Page, name: string): Promise<void> {
  return page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name, exact: true }).click();
}

/** Presses a button of the open dialog, and waits for the dialog to go. */
export async function confirm(page: Page, name: string): Promise<void> {
  const dialog = page.getByRole('dialog');
  await button(dialog, name).click();
  await dialog.waitFor({ state: 'detached' });
}

export async function sees(within: Page | Locator, text: string | RegExp): Promise<void> {
  await within.getByText(text).filter({ visible: true }).first().waitFor();
}

export function rows(page: Page, table = 'Deliveries'): Locator {
  return page.getByRole('table', { name: table, exact: true }).locator('tbody tr');
}

export async function seesRows(page: Page, count: number, table?: string): Promise<void> {
  await waitFor(async () => (await rows(page, table).count()) === count, { what: `${count} rows` });
}

export async function search(page: Page, label: string, text: string): Promise<void> {
  const box = page.getByRole('searchbox', { name: label });
  await box.fill(text);
  await box.press('Enter');
}

export function job(job_id: string, more: object = {}): object {
  return { data: { job_id }, ...more };
}

/** Another tab of the same browser, which shares its storage. */
export async function secondTab(page: Page, url = page.url()): Promise<Page> {
  const second = await page.context().newPage();
  await second.goto(url);
  await settled(second);
  return second;
}

/** Lets the page's next change at this route reach the server, and cuts the connection before the answer. */
export async function loseNextAnswer(page: Page, route: string): Promise<void> {
  let lost = false;
  await page.route(route, async (call) => {
    if (lost || call.request().method() === 'GET') return call.fallback();
    lost = true;
    await call.fetch();
    await call.abort('connectionreset');
  });
}
