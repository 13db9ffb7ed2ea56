import { expect, it } from 'vitest';
import { Cursor, EventStore, readFacts } from '#event-store';
import { loadSettings, withApplication } from '#server';
import { createDatabase, TEST_ENV } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

it.skipIf(lacks('postgres'))(
  'gives each event to one follower of a name, once, and again after a failure',
  async () => {
    const settings = loadSettings({ ...TEST_ENV, DATABASE_URL: (await createDatabase()).url, LOG_LEVEL: 'silent' });
    await withApplication(settings, async (app) => {
      const store = app.get(EventStore);
      const cursor = new Cursor('notes');
      await store.write((tx) => {
        tx.send({ text: cursor.creation('0') });
        const envelope = { stream: 'a', accountId: 'acct', occurredAt: tx.now, actor: 'system' };
        tx.append(['Noted', 'Other', 'Noted'].map((type, i) => ({ ...envelope, version: i + 1, type, data: { i } })));
      });
      const follow = (meanwhile?: () => Promise<unknown>) =>
        store.write(async (tx) => {
          const step = await cursor.advance(tx, 2);
          await meanwhile?.();
          return (
            step && {
              behind: step.behind,
              data: (await readFacts(tx, { ...step, types: ['Noted'] })).map(({ data }) => data),
            }
          );
        });

      await expect(follow(() => Promise.reject(new Error('failed')))).rejects.toThrow('failed');
      expect(await follow(async () => expect(await follow()).toBeNull())).toEqual({ behind: true, data: [{ i: 0 }] });
      expect(await follow()).toEqual({ behind: false, data: [{ i: 2 }] });
      expect(await follow()).toEqual({ behind: false, data: [] });
    });
  },
);
