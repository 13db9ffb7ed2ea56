import type { Browser, Page } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { ADMIN_KEY, freePort, runCli, scrape, startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { accessibilityFaults, launchBrowser, openTab, type Tab } from './browser.js';
import { startIdentityProvider, type IdentityProvider } from './identity-provider.js';
import { button, navigate, sees, TestAccount } from './scene.js';

const ADA = { sub: 'u1', name: 'Ada King', email: 'ada@example.com', groups: ['everyone', 'support'] };

describe.skipIf(lacks('chromium', 'postgres'))("staff sign in with the company's account", () => {
  let provider: IdentityProvider;
  let server: Server;
  let prefixed: string;
  let browser: Browser;
  const env = (): object => ({ ...provider.env, OIDC_ROLES: 'webhooks-admins=admin,support=support' });
  let wrongSecretPort: number;

  beforeAll(async () => {
    const [port, prefixedPort] = [await freePort(), await freePort()];
    wrongSecretPort = await freePort();
    prefixed = `http://127.0.0.1:${prefixedPort}/hooks`;
    const roots = [`http://127.0.0.1:${port}`, `http://127.0.0.1:${wrongSecretPort}`, prefixed];
    provider = await startIdentityProvider(roots.map((root) => `${root}/v1/sign-in/callback`));
    [server, browser] = await Promise.all([
      startServer({ env: { ...env(), PORT: String(port) } }),
      launchBrowser(),
      startServer({ env: { ...env(), PORT: String(prefixedPort), PUBLIC_URL: prefixed } }),
    ]);
  });
  afterEach(async () => {
    provider.down = false;
    await Promise.all(browser.contexts().map((context) => context.close()));
  });

  const press = (page: Page) => page.getByRole('link', { name: 'sign in with your company account' }).click();
  async function signIn(person: IdentityProvider['person'], url = server.url): Promise<Tab> {
    provider.person = person;
    const tab = await openTab(browser);
    await tab.page.goto(url);
    await press(tab.page);
    return tab;
  }
  const sessionsOf = async (email: string) =>
    (await server.list('/v1/api-keys?kind=session')).filter(({ name }) => name.includes(email));

  it('says so while the provider is down, logs why, and works once it is back', async () => {
    provider.down = true;
    const { page } = await signIn(ADA);
    await sees(page, 'The company’s sign-in did not work');
    await waitFor(() => server.logs.find(({ cause }) => cause?.includes('503 from http://localhost')));
    expect((await scrape(server))['staff_sign_ins_total{outcome="failed"}']).toBe(1);
    expect(await accessibilityFaults(page)).toEqual([]);

    provider.down = false;
    provider.person = { sub: 'u0', email: 'root@example.com', groups: ['support', 'webhooks-admins'] };
    await press(page);
    await navigate(page, 'API keys');
    await page.getByText('Staff sessions').click();
    await sees(page.getByRole('table'), 'root@example.com');
  });

  it("gives eight hours of the group's role on the page that was asked for, and history names the person", async () => {
    const customer = await TestAccount.create(server);
    const url = `${server.url}${customer.path}/settings/webhooks`;
    const { page, complaints } = await signIn(ADA, url);
    await button(page, 'Pause all').click();
    await page.getByRole('dialog').locator('[type=submit]').click();
    await button(page, 'Resume').first().waitFor();
    expect(page.url()).toBe(url);

    const [session] = await sessionsOf(ADA.email);
    expect(session).toMatchObject({ role: 'support', name: 'Ada King <ada@example.com>' });
    expect(Date.parse(session.expires_at) - Date.parse(session.created_at)).toBe(8 * 3_600_000);
    const events = await server.list('/v1/audit/events');
    expect(events.find(({ type }) => type === 'AccountPaused').actor).toBe(session.id);
    expect(JSON.stringify([events, server.logs])).not.toMatch(/Ada King|ada@/);
    await navigate(page, 'Event log');
    await sees(page, 'Ada King <ada@example.com> (support session)');
    expect(complaints).toEqual([]);

    await server.delete(`/v1/api-keys/${session.id}`);
    await page.reload();
    await sees(page, 'Your session has been revoked');
    await press(page);
    await button(page, 'Sign out').waitFor();
  });

  it('ends the session at sign-out, and says so if it could not', async () => {
    const person = { ...ADA, sub: 'u9', email: 'out@example.com' };
    const { page } = await signIn(person);
    await button(page, 'Sign out').click();
    await waitFor(async () => (await sessionsOf(person.email)).length === 0);

    await press(page);
    await page.route('**/v1/me/session', (call) => call.fulfill({ status: 500 }));
    await button(page, 'Sign out').click();
    await sees(page, 'Your session could not be ended');
    expect(await sessionsOf(person.email)).toHaveLength(1);
  });

  it('works under a path prefix, also from a page that was opened at another host', async () => {
    const { page } = await signIn(ADA, `${prefixed.replace('127.0.0.1', 'localhost')}/accounts?q=a+b%26c`);
    await button(page, 'Sign out').waitFor();
    expect(page.url()).toBe(`${prefixed}/accounts?q=a+b%26c`);
  });

  it.each([
    [{ sub: 'u2', email: 'eve@example.com', groups: ['sales'] }, 'You are in none of the groups'],
    [{ sub: 'u2', email: 'eve@example.com' }, 'named no groups for you'],
    [null, 'The sign-in was cancelled'],
  ])('gives %j nothing, and says why', async (person, why) => {
    await sees((await signIn(person)).page, why);
    expect(await sessionsOf('eve@')).toEqual([]);
  });

  it("takes the provider's answer once, and only from the browser that asked", async () => {
    const { page, requests } = await signIn({ ...ADA, sub: 'u3', email: 'once@example.com' });
    await button(page, 'Sign out').waitFor();
    const callback = requests.find(({ pathname }) => pathname.endsWith('/callback'))!;
    for (const other of [await page.context().newPage(), (await openTab(browser)).page]) {
      await other.goto(callback.href);
      await sees(other, 'That sign-in is no longer valid');
    }
    expect(await sessionsOf('once@')).toHaveLength(1);
  });

  it("logs the provider's reason when the client's secret is wrong", async () => {
    const wrong = await startServer({ env: { ...env(), OIDC_CLIENT_SECRET: 'old', PORT: String(wrongSecretPort) } });
    await sees((await signIn(ADA, wrong.url)).page, 'The company’s sign-in did not work');
    await waitFor(() => wrong.logs.find(({ cause }) => cause?.includes('invalid_client')));
  });

  it("erases a person's name from all their sessions and from nobody else's, and history still verifies", async () => {
    const leaver = { ...ADA, sub: 'u4', email: 'leaver@example.com' };
    for (const person of [
      leaver,
      { ...leaver, name: 'Ada Byron' },
      { ...ADA, sub: 'u5', email: 'stays@example.com' },
    ]) {
      await button((await signIn(person)).page, 'Sign out').waitFor();
    }
    const ids = (await sessionsOf('leaver@')).map(({ id }) => id);
    await server.delete(`/v1/api-keys/${ids[0]}`);

    const cli = { env: { PDFRELAY_URL: server.url, PDFRELAY_API_KEY: ADMIN_KEY } };
    expect(await runCli(['keys', 'erase-name', ids[0], '--yes'], cli)).toMatchObject({ code: 0 });

    const erased = { name: null, revoked_at: expect.any(String) };
    expect((await server.get(`/v1/audit/actors?ids=${ids.join()}`)).body.data).toMatchObject([erased, erased]);
    const left = await server.query(`
      SELECT name FROM history_names UNION SELECT name FROM api_keys UNION SELECT subject FROM staff_sessions`);
    expect(JSON.stringify(left)).not.toMatch(/leaver@|u4/);
    expect(JSON.stringify(left)).toContain('stays@');
    expect((await server.delete(`/v1/audit/actors/${ids[1]}/name`)).status).toBe(404);
    expect(await runCli(['audit', 'verify'], { env: server.env })).toMatchObject({ code: 0 });
  });
});
