import { sql } from './database.js';
import type { Postgres } from './postgres.js';
import { startProxy, type TcpProxy } from './proxy.js';
import { waitFor } from './wait-for.js';

/** A streaming standby whose link to its primary can be broken, so that it falls behind. */
export class Standby {
  constructor(
    readonly postgres: Postgres,
    private readonly primary: Postgres,
    private readonly link: TcpProxy,
  ) {}

  /** It gets all that the primary has now, and nothing that comes later. */
  async fallBehind(): Promise<void> {
    const [{ lsn }] = await sql(this.primary.url, 'SELECT pg_current_wal_flush_lsn() AS lsn');
    const query = 'SELECT pg_last_wal_replay_lsn() >= $1 AS done';
    await waitFor(async () => (await sql(this.postgres.url, query, [lsn]))[0].done, {
      what: 'the standby to catch up',
    });
    this.link.refuse();
  }

  /** The primary crashes, the standby is promoted, and these proxies lead to it. */
  async takeOver(...fronts: TcpProxy[]): Promise<Postgres> {
    await this.primary.stop('immediate');
    await this.postgres.promote();
    for (const front of fronts) front.target = { host: '127.0.0.1', port: this.postgres.port };
    await this.link.close();
    return this.postgres;
  }
}

export async function startStandby(primary: Postgres): Promise<Standby> {
  const link = await startProxy(primary.port);
  const postgres = await primary.baseBackup({ primary_conninfo: link.through(primary.url) }, 'standby');
  await postgres.start();
  return new Standby(postgres, primary, link);
}
