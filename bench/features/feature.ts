import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_KEY, BIN, spawnCli } from '../../test/harness/index.js';
import { allStored, type Installation, type Stage } from '../stage/stage.js';
import { memoryMb } from '../stage/usage.js';
import { batches } from '../stage/workload.js';

export interface Scene extends Installation {
  stage: Stage;
}

/** The timed part. If it runs in a process of its own, it gives that one's peak memory in MB. */
export type Job = () => Promise<number | void>;

export interface Feature {
  name: string;
  /** The small job's size, and of what. Null for a job that has no size. */
  size: [number, string] | null;
  /** `account` is a name that nothing has used yet. */
  prepare(scene: Scene, size: number, account: string): Promise<Job> | Job;
}

/** Delivers so many messages to an account that has its endpoint already. */
export async function deliver({ stage, service, database }: Scene, account: string, count: number): Promise<void> {
  await stage.rate(count, () => service.publish(batches([account], account, count)), allStored(database));
}

export async function addHistory(scene: Scene, account: string, count: number): Promise<void> {
  await scene.service.addAccounts([account], `${scene.stage.origin}/ok`);
  await deliver(scene, account, count);
}

/** Runs the command against the scene's server, and gives its peak memory. */
export async function command({ service }: Scene, args: string[], input?: string): Promise<number> {
  const child = spawnCli(args, {
    env: { PDFRELAY_URL: service.url, PDFRELAY_API_KEY: ADMIN_KEY },
    input,
    command: BIN,
  });
  let peakMb = 0;
  while (!(await Promise.race([child.exited, sleep(10)]))) peakMb = memoryMb(child.pid ?? 0, 'VmHWM') || peakMb;
  const { code, stderr } = await child.exited;
  if (code !== 0) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  return peakMb;
}
