import { setTimeout as sleep } from 'node:timers/promises';
import type { ReceiverMethods } from '../stage/receiver-process.js';
import { startRemote } from '../stage/remote.js';
import { ms, percent, progress, report, whole } from '../stage/report.js';
import type { Program } from '../stage/service.js';
import { compared, programs } from '../stage/side-by-side.js';
import { allStored, until, type Stage } from '../stage/stage.js';
import { startTlsFront } from '../stage/tls-front.js';
import { cpuMs, memoryMb } from '../stage/usage.js';
import { accountsNamed, message, now } from '../stage/workload.js';

const ACCOUNTS = accountsNamed('origin', 1000);
const EVERY_MS = 10_000;
const WARM_UP_ROUNDS = 3;
const ROUNDS = 3;

interface Round {
  handshakeShare: number;
  cpuUs: number;
}

interface Outcome {
  rounds: Round[];
  repeats: number;
  failedAttempts: number;
  peakMb: number;
}

/** Gives the run itself, so that both sides can be set up before either begins. */
async function prepare(stage: Stage, program: Program): Promise<() => Promise<Outcome>> {
  const receiver = await startRemote<ReceiverMethods>(new URL('../stage/receiver-process.ts', import.meta.url));
  const front = await startTlsFront(await receiver.call('origin'));
  const installation = await stage.install(front.env, program);
  const { service, database } = installation;
  await service.addAccounts(ACCOUNTS, (account) => `${front.originOf(account)}/ok`);

  async function round(number: number): Promise<Round> {
    const before = { cpuMs: cpuMs(service.pid), ...(await receiver.call('counts')) };
    const start = now();
    const published: Promise<unknown>[] = [];
    for (const [i, account] of ACCOUNTS.entries()) {
      await sleep(Math.max(0, start + (i * EVERY_MS) / ACCOUNTS.length - now()));
      published.push(service.request('POST', '/v1/messages', JSON.stringify(message(account, `round ${number}`, i))));
    }
    await Promise.all(published);
    progress(`round ${number + 1} took ${ms(now() - start)}`);
    await until(async () => (await receiver.call('counts')).distinct === before.distinct + ACCOUNTS.length);
    return {
      handshakeShare: ((await receiver.call('counts')).handshakes - before.handshakes) / ACCOUNTS.length,
      cpuUs: ((cpuMs(service.pid) - before.cpuMs) * 1000) / ACCOUNTS.length,
    };
  }

  return async () => {
    const rounds: Round[] = [];
    while (rounds.length < WARM_UP_ROUNDS + ROUNDS) rounds.push(await round(rounds.length));
    await until(allStored(database));
    const failed = await database.query("SELECT FROM events WHERE type = 'AttemptFailed'");
    const { repeats } = await receiver.call('counts');
    const peakMb = memoryMb(service.pid, 'VmHWM');
    await stage.remove(installation);
    receiver.stop();
    return { rounds: rounds.slice(WARM_UP_ROUNDS), repeats, failedAttempts: failed.rows.length, peakMb };
  };
}

/** The load is light, so both sides run at once, each with its own nginx and receiver. */
export async function origins(stage: Stage): Promise<void> {
  const sides = await programs();
  const [runNow, runReleased] = [await prepare(stage, sides.now), await prepare(stage, sides.released)];
  const [ours, theirs] = await Promise.all([runNow(), runReleased()]);
  const rounds = { now: ours.rounds, released: theirs.rounds };
  report(
    '1,000 HTTPS origins, each sent to every 10 s: deliveries with a handshake',
    compared(rounds, (round) => round.handshakeShare, percent),
  );
  report(
    'CPU µs a delivery there: server',
    compared(rounds, (round) => round.cpuUs, whole),
  );
  const rest = ({ repeats, failedAttempts, peakMb }: Outcome): string =>
    `${repeats} repeats, ${failedAttempts} failed attempts, ${whole(peakMb)} MB`;
  report('the rest there', `${rest(ours)}; the release ${rest(theirs)}`);
}
