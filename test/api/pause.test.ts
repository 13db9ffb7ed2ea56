import { describe, expect, test } from 'vitest';
import { waitFor } from '../harness/index.js';
import { bodyOf, refusal, useService } from './service.js';

const service = useService();
const inSeconds = (seconds: number): string => new Date(Date.now() + seconds * 1000).toISOString();

describe.each(['Account', 'Endpoint'])('the pause of an %s', (kind) => {
  async function newThing() {
    const account = await service.newAccount();
    const { path } = kind === 'Account' ? account : await account.addEndpoint();
    const events = async () => (await account.events()).filter(({ type }) => /Paused|Resumed/.test(type));
    return { account, path, events };
  }

  test('shows, is an event with its actor, and changes nothing when it is repeated', async () => {
    const { account, path, events } = await newThing();
    const [support, own] = [await service.newKey('support'), await service.newKey('account', account)];
    const call = (action: string, key: string, body?: object) =>
      bodyOf(200, service.api.post(`${path}/${action}`, body, { key }));
    const until = inSeconds(3600);

    expect(await call('resume', own.key)).toMatchObject({ paused: false, paused_until: null });
    expect(await call('pause', support.key)).toMatchObject({ paused: true, paused_until: null });
    await call('pause', support.key, { until: null });
    await call('pause', own.key, { until });
    await call('pause', own.key, { until });
    expect(await bodyOf(200, service.api.get(path))).toMatchObject({ paused: true, paused_until: until });
    expect(await call('resume', support.key)).toMatchObject({ paused: false, paused_until: null });

    expect(await events()).toMatchObject([
      { type: `${kind}Paused`, actor: support.id, data: { until: null } },
      { type: `${kind}Paused`, actor: own.id, data: { until } },
      { type: `${kind}Resumed`, actor: support.id },
    ]);
  });

  test('is ended by the service at `until`', async () => {
    const { path, events } = await newThing();
    const { paused_until } = await waitFor(() =>
      bodyOf(200, service.api.post(`${path}/pause`, { until: inSeconds(1) })),
    );

    const resumed = await waitFor(async () => (await events())[1]);
    expect(resumed).toMatchObject({ type: `${kind}Resumed`, actor: 'system' });
    expect(resumed.occurred_at >= paused_until).toBe(true);
    expect(await bodyOf(200, service.api.get(path))).toMatchObject({ paused: false, paused_until: null });
  });

  test('refuses an `until` that has passed, or has no zone', async () => {
    const { path, events } = await newThing();
    const refused = (until: string) => refusal(service.api.post(`${path}/pause`, { until }));

    expect((await refused(inSeconds(-60))).until).toContain('must be later than now');
    expect((await refused('2999-01-01T10:00')).until).toContain('no time zone');
    expect(await events()).toEqual([]);
  });
});

test("resuming an account leaves an endpoint's own pause, and support sees no credential in the answer", async () => {
  const account = await service.newAccount();
  const { path, receiver } = await account.addEndpoint();
  await bodyOf(200, service.api.patch(path, { url: `${receiver.url}?token=private` }));
  const { key } = await service.newKey('support');

  expect((await bodyOf(200, service.api.post(`${path}/pause`, {}, { key }))).url).toBe(receiver.origin);
  await bodyOf(200, service.api.post(`${account.path}/pause`));
  await bodyOf(200, service.api.post(`${account.path}/resume`));
  expect(await bodyOf(200, service.api.get(path))).toMatchObject({ paused: true, enabled: true });
});
