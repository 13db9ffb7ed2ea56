import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { connect, createDatabase, sql, startPostgres } from '../../test/harness/index.js';
import type { ReceiverMethods } from './receiver-process.js';
import { startRemote, type Remote } from './remote.js';
import { Service, type Program } from './service.js';
import { now } from './workload.js';

const POSTGRES_SETTINGS = { fsync: 'on', synchronous_commit: 'on', shared_buffers: '1GB', max_wal_size: '4GB' };
const PATIENCE_MS = 900_000;

export interface Installation {
  service: Service;
  database: pg.Client;
  databaseUrl: string;
}

export async function until(condition: () => Promise<boolean>): Promise<void> {
  for (const deadline = now() + PATIENCE_MS; !(await condition()); await sleep(10)) {
    if (now() > deadline) throw new Error(`still waiting for ${condition.toString()}`);
  }
}

/** What every measure shares: a durable Postgres, and a receiver in a process of its own. */
export class Stage {
  private constructor(
    readonly postgresUrl: string,
    readonly postgresPid: number,
    readonly receiver: Remote<ReceiverMethods>,
    readonly origin: string,
  ) {}

  static async start(): Promise<Stage> {
    const { url } = await startPostgres({ settings: POSTGRES_SETTINGS });
    const [{ data_directory }] = await sql(url, 'SHOW data_directory');
    const pid = parseInt(readFileSync(`${data_directory}/postmaster.pid`, 'utf8'));
    const receiver = await startRemote<ReceiverMethods>(new URL('receiver-process.ts', import.meta.url));
    return new Stage(url, pid, receiver, await receiver.call('origin'));
  }

  /** A server on a new database: this checkout's, unless another program is given. */
  async install(env: Record<string, string> = {}, program?: Program): Promise<Installation> {
    const { url: databaseUrl } = await createDatabase(this.postgresUrl);
    const service = await Service.start({ DATABASE_URL: databaseUrl, ...env }, program);
    return { service, databaseUrl, database: await connect(databaseUrl) };
  }

  /** Drops the database too, so that its vacuum does not run into the next measure. */
  async remove({ service, databaseUrl }: Installation, signal?: NodeJS.Signals): Promise<void> {
    await service.stop(signal);
    await this.drop(databaseUrl);
  }

  async drop(databaseUrl: string): Promise<void> {
    await sql(this.postgresUrl, `DROP DATABASE ${new URL(databaseUrl).pathname.slice(1)} WITH (FORCE)`);
  }

  /** Deliveries a second, from the start of `publish` until all have arrived once each and `stored` is true. */
  async rate(count: number, publish: () => Promise<unknown>, stored?: () => Promise<boolean>): Promise<number> {
    await this.receiver.call('reset');
    const start = now();
    await publish();
    await until(async () => (await this.receiver.call('counts')).distinct >= count);
    if (stored) await until(stored);
    const seconds = (now() - start) / 1000;
    const { distinct, repeats, badSignatures } = await this.receiver.call('counts');
    if (distinct !== count || repeats + badSignatures > 0) {
      throw new Error(`of ${count}, ${distinct} arrived, with ${repeats} repeats and ${badSignatures} bad signatures`);
    }
    return count / seconds;
  }
}

const IS_BUSY = {
  format1: `
    SELECT (SELECT min(due_at) FROM queue WHERE state = 'leased') IS NOT NULL
      OR (SELECT min(account_id) FROM queue WHERE state = 'ready') IS NOT NULL AS busy`,
  format2: `
    SELECT (SELECT min(account_id) FROM open_deliveries WHERE state = 'ready') IS NOT NULL OR EXISTS (
      SELECT FROM claims, LATERAL (
        SELECT FROM open_deliveries WHERE id = ANY(delivery_ids) AND lease_token = token LIMIT 1
      ) AS held
    ) AS busy`,
};

/** True once no attempt is due or unrecorded. */
export function allStored(database: pg.Client): () => Promise<boolean> {
  const format = database.query("SELECT to_regclass('queue') IS NOT NULL AS first");
  return async () =>
    !(await database.query(IS_BUSY[(await format).rows[0].first ? 'format1' : 'format2'])).rows[0].busy;
}

export function allSigned(database: pg.Client): Promise<void> {
  const isLevel = 'SELECT FROM event_counter, audit_checkpoint WHERE size = position';
  return until(() => sleep(100).then(async () => (await database.query(isLevel)).rowCount === 1));
}
