import { expect, it } from 'vitest';
import { LEASE_MARGIN_MS } from '#deliveries';
import { loadSettings } from '#platform';
import { Attempts } from './attempts.js';
import { UnusedLeases } from './unused-leases.js';

it('gives a lease back unsent once too little of it is left for saving a result that comes at the deadline', async () => {
  const commands: any[] = [];
  const bus = { execute: async (command: unknown) => commands.push(command) };
  const clock = { now: () => new Date(LEASE_MARGIN_MS - 1000) };
  const settings = loadSettings({ DATABASE_URL: 'postgres://unused' }, { databaseOnly: true });
  const unusedLeases = new UnusedLeases(bus as any, { error: () => undefined } as any);
  const attempts = new Attempts({} as any, unusedLeases, {} as any, clock as any, settings, {} as any, {
    idle: 0,
    inFlight: 1,
  });

  const row = { deliveryId: 'dlv_1', body: null };
  const use = await attempts.make({ row, lane: {}, claim: {}, claimedAt: new Date(0) } as any);

  expect(use).toBe('unsent');
  expect(commands).toMatchObject([{ reason: expect.stringContaining('stalled') }]);
});
