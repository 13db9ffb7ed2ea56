import { CommandBus } from '@nestjs/cqrs';
import pg from 'pg';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ClaimAttempts, findReadyLanes, loadRoutes, RecordAttempts } from '#deliveries';
import { ContentionError, EventStore, readEvents } from '#event-store';
import { Catalogue } from '#event-types/pure';
import { RecordMessages, validateMessage } from '#messages';
import { Database, NIL_UUID } from '#platform';
import { loadSettings, withApplication } from '#server';
import { createDatabase, temporaryFolder, TEST_ENV } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const types = await new Catalogue().withChecks();

type App = Parameters<Parameters<typeof withApplication>[1]>[0];

/** No role runs in such an application, so nothing is sent and every statement is the test's. */
async function withApp(work: (app: App) => Promise<void>, embedded = false) {
  const storage = embedded ? { DATA_DIR: temporaryFolder('data') } : { DATABASE_URL: (await createDatabase()).url };
  await withApplication(loadSettings({ ...TEST_ENV, ...storage, LOG_LEVEL: 'silent' }), work);
}

const note = (stream: string, version: number) =>
  ({ stream, version, type: 'Noted', accountId: null, occurredAt: new Date(), actor: 'system', data: {} }) as const;

function publish(app: App, name: string, count: number, data: object = {}) {
  const messages = Array.from({ length: count }, (_, i) => ({
    validation: validateMessage(
      {
        event: 'job.completed',
        account_id: `acct_${i % 50}`,
        webhook_url: 'http://127.0.0.1:1/',
        data: { job_id: `${name} ${i}`, ...data },
      },
      { receivedAt: new Date(), types },
    ),
    actor: 'kafka',
  }));
  return app.get(CommandBus).execute(new RecordMessages(messages));
}

afterEach(() => vi.restoreAllMocks());

async function statementsOf(work: () => Promise<unknown>) {
  const query = vi.spyOn(pg.Client.prototype, 'query');
  await work();
  const count = query.mock.calls.length;
  query.mockRestore();
  return count;
}

it('rolls a conflicting command back whole and goes on, on embedded Postgres too', () =>
  withApp(async (app) => {
    const store = app.get(EventStore);
    await store.write((tx) => tx.append([note('a', 1)]));
    await expect(store.write((tx) => tx.append([note('b', 1), note('a', 1)]))).rejects.toThrow(ContentionError);
    await store.write((tx) => tx.append([note('b', 1)]));
    const events = await app.get(Database).read((session) => readEvents(session, {}));
    expect(events.map(({ position, stream }) => `${position} ${stream}`)).toEqual(['1 a', '2 b']);
  }, true));

describe.skipIf(lacks('postgres'))('commands on a Postgres server', () => {
  it('makes the loser of a race for a stream decide again, and leaves no gap', () =>
    withApp(async (app) => {
      let release = () => {};
      const bothHaveRead = new Promise<void>((resolve) => (release = resolve));
      let runs = 0;
      const appendNext = () =>
        app.get(EventStore).write(async (tx) => {
          const { length } = await readEvents(tx, { stream: 'a' });
          if (++runs === 2) release();
          await bothHaveRead;
          tx.append([note('a', length + 1)]);
        });
      await Promise.all([appendNext(), appendNext()]);
      expect(runs).toBe(3);
      const events = await app.get(Database).read((session) => readEvents(session, {}));
      expect(events.map(({ position, version }) => `${position} ${version}`)).toEqual(['1 1', '2 2']);
    }));

  it('finds exactly the events of a period, even one whose time is far out of line with its position', () =>
    withApp(async (app) => {
      const at = (second: number) => new Date(Date.UTC(2025, 0, 1) + second * 1000);
      const seconds = Array.from({ length: 25_000 }, (_, i) => (i === 24_990 ? 8191 : i + 1));
      await app
        .get(EventStore)
        .write((tx) => tx.append(seconds.map((s, i) => ({ ...note('a', i + 1), occurredAt: at(s) }))));
      const positions = async (filter: object) =>
        (await app.get(Database).read((session) => readEvents(session, filter))).map(({ position }) => position);
      expect(await positions({ since: at(8191), until: at(8193) })).toEqual([8191, 8192, 24_991]);
      expect(await positions({ since: at(16_384), limit: 2 })).toEqual([16_384, 16_385]);
      expect(await positions({ until: at(2) })).toEqual([1]);
      expect(await positions({ since: at(30_000) })).toEqual([]);
    }));

  it('sets aside the one message that Postgres refuses, and records the rest', () =>
    withApp(async (app) => {
      const refuse = `ALTER TABLE messages ADD CHECK (1 / (job_id <> 'job 13')::int = 1)`;
      await app.get(Database).read((session) => session.query(refuse));
      const statuses = (await publish(app, 'job', 100)).map((outcome) => outcome.status);
      expect(statuses).toEqual(Array.from({ length: 100 }, (_, i) => (i === 13 ? 'rejected' : 'accepted')));
    }));

  it("finds every account's work in one look, however many origins the first one has", () =>
    withApp(async (app) => {
      const wide = Array.from({ length: 1000 }, (_, i) => ({
        validation: validateMessage(
          {
            event: 'job.failed',
            account_id: 'a',
            webhook_url: `http://127.0.0.1:${i + 1}/`,
            data: { job_id: `${i}` },
          },
          { receivedAt: new Date(), types },
        ),
        actor: 'kafka',
      }));
      await app.get(CommandBus).execute(new RecordMessages(wide));
      await publish(app, 'job', 50);
      const found = await findReadyLanes(app.get(Database), { accountId: '', lane: NIL_UUID }, 500, 64);
      expect(found.filter(({ accountId }) => accountId === 'a')).toHaveLength(64);
      expect(found.filter(({ accountId }) => accountId !== 'a')).toHaveLength(50);
    }));

  it('records, claims and settles 1,000 deliveries in as many statements as one', () =>
    withApp(async (app) => {
      const database = app.get(Database);
      const result = {
        durationMs: 1,
        statusCode: 200,
        error: null,
        errorMessage: null,
        responseBody: null,
        retryAfterMs: null,
      };
      const cycle = async (name: string, count: number, data?: object) => {
        const record = await statementsOf(() => publish(app, name, count, data));
        const lanes = await findReadyLanes(database, { accountId: '', lane: NIL_UUID }, 100, 1);
        const wanted = (await loadRoutes(database, lanes)).map((route) => ({ route, count }));
        let claimed: any;
        const claim = await statementsOf(
          async () => (claimed = await app.get(CommandBus).execute(new ClaimAttempts(wanted))),
        );
        expect(claimed.rows).toHaveLength(count);
        const where = { origin: 'http://127.0.0.1:1', urlSha256: 'aa', startedAt: new Date() };
        const attempts = claimed.rows.map(({ deliveryId, delivery }: any) => ({
          lease: { deliveryId, delivery, claim: claimed.claim, trigger: 'automatic' as const, ...where },
          result,
        }));
        const settle = await statementsOf(() => app.get(CommandBus).execute(new RecordAttempts(attempts)));
        return { record, claim, settle };
      };
      await cycle('creates the accounts', 50);
      // BEGIN and COMMIT are counted.
      expect(await cycle('one', 1)).toEqual({ record: 8, claim: 3, settle: 7 });
      expect(await cycle('many', 1000)).toEqual({ record: 8, claim: 3, settle: 7 });
      expect((await cycle('items', 1000, { batch_id: 'b' })).record).toBe(12);
    }));
});
