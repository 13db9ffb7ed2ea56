import { setTimeout as sleep } from 'node:timers/promises';
import { runCli, sql, startProxy, Standby, waitFor, type Postgres } from '../harness/index.js';
import type { Fault } from './faults.js';
import type { Rig } from './rig.js';
import { Witnesses } from './witnesses.js';

/** Well under ARCHIVE_AFTER: an archive that holds lost events needs an operator. */
const LAG_MS = [1000, 4000] as const;
const NOTICE_WITHIN_MS = 30_000;
/** Other faults go on meanwhile, and can keep every server from its database for over a minute. */
const WRITING_WITHIN_MS = 300_000;

/** One failover, as read from the two databases. */
export interface Failover {
  /** The last position that the standby had. */
  keptPosition: number;
  lostEvents: number;
  /** The deliveries that had a lost event, or a lease when the primary died. */
  undone: ReadonlySet<string>;
  promotedAt: number;
  /** See `Witnesses`. With none, nothing can tell that events were lost. */
  witnesses: number;
}

const UNDONE = `
  SELECT stream AS id FROM events WHERE position > $1
  UNION SELECT 'dlv_' || replace(id::text, '-', '') FROM open_deliveries WHERE lease_token IS NOT NULL`;

export function failoverFault(postgres: Postgres, rig: Rig): Fault {
  const { database, nodes, probe, failovers, incidents } = rig;
  const urlOn = ({ port }: Postgres): string => Object.assign(new URL(database.url), { port }).href;
  const lastPosition = async (on: Postgres): Promise<number> =>
    (await sql(urlOn(on), 'SELECT position::int FROM event_counter'))[0].position;

  async function startStandby(): Promise<Standby> {
    const link = await startProxy(postgres.port);
    await postgres.stop();
    const settings = { primary_conninfo: link.through(postgres.url), wal_retrieve_retry_interval: '100ms' };
    const copy = await postgres.copyOfStopped(settings, 'standby').finally(() => postgres.start());
    await copy.start();
    return new Standby(copy, postgres, link);
  }

  /** Where every server that knew has been killed, the manual's command is what records the rollback. */
  async function awaitRecord({ keptPosition, witnesses }: Failover, since: number): Promise<void> {
    const query = `SELECT FROM events WHERE type = 'HistoryRolledBack' AND position > $1`;
    const isRecorded = async (): Promise<boolean> => (await database.query(query, [keptPosition])).length > 0;
    if (witnesses === 0 || (await waitFor(isRecorded, { timeoutMs: NOTICE_WITHIN_MS }).catch(() => false))) return;
    const env = { ...nodes[0].env, DATABASE_URL: database.url };
    const lines = nodes.flatMap((node) => node.logs).filter(({ at }) => at >= since);
    const input = lines.map((line) => JSON.stringify(line)).join('\n');
    const { code, stdout, stderr } = await runCli(['restored', '-'], { env, input, command: nodes[0].command });
    if (code !== 0) incidents.push(`restored failed: ${stdout}${stderr}`);
  }

  return {
    name: 'failover to a lagging standby',
    async strike(lasting) {
      const since = Date.now();
      const standby = await startStandby();
      const start = await lastPosition(postgres);
      await waitFor(async () => (await lastPosition(postgres)) > start, {
        what: 'a server to write again',
        timeoutMs: WRITING_WITHIN_MS,
      });
      const witnesses = new Witnesses(nodes);
      rig.isStandbyBehind = true;
      try {
        await standby.fallBehind();
        await probe.changeInLostTime(sleep(lasting(...LAG_MS)));
        await standby.takeOver();
      } finally {
        rig.isStandbyBehind = false;
        witnesses.stopWatching();
      }
      const keptPosition = await lastPosition(standby.postgres);
      await standby.postgres.stop();
      // The standby moves to the primary's address, and the old primary is asked what it alone had.
      postgres.swapDataWith(standby.postgres);
      const old = standby.postgres;
      await Promise.all([postgres.start(), old.start()]);
      const promotedAt = Date.now();
      const lostEvents = (await lastPosition(old)) - keptPosition;
      const undone = new Set<string>((await sql(urlOn(old), UNDONE, [keptPosition])).map(({ id }) => id));
      await old.remove();
      const failover = { keptPosition, lostEvents, undone, promotedAt, witnesses: witnesses.count(keptPosition) };
      failovers.push(failover);
      await Promise.all([probe.changeAfterwards(), awaitRecord(failover, since)]);
      // Some may have been killed since, and some lines may only now have been read.
      failover.witnesses = witnesses.count(keptPosition);
    },
  };
}
