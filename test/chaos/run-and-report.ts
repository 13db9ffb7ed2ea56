// The process that run.ts starts, with the options as its argument.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundledCommand } from '../harness/bundle.js';
import { cleanUp } from '../harness/index.js';
import { runChaos, type ChaosOptions, type ChaosResult } from './chaos.js';
import { report } from './report.js';

/** Under npm, one Ctrl-C arrives several times. */
const SAME_SIGNAL_WITHIN_MS = 2000;

export type RunOptions = Omit<ChaosOptions, 'log' | 'plan' | 'stop' | 'command'> & { once?: true; maxMinutes?: number };

function keepEvidence({ rig, evidence, mishaps }: ChaosResult): string {
  const folder = mkdtempSync(join(tmpdir(), 'pdfrelay-chaos-'));
  const lines = (items: readonly object[]): string => items.map((item) => `${JSON.stringify(item)}\n`).join('');
  const failovers = evidence.failovers.map((failover) => ({ ...failover, undone: [...failover.undone] }));
  writeFileSync(join(folder, 'events.ndjson'), lines(evidence.events));
  writeFileSync(join(folder, 'posts.ndjson'), lines(evidence.posts));
  writeFileSync(join(folder, 'failovers.ndjson'), lines(failovers));
  writeFileSync(join(folder, 'incidents.log'), [...evidence.incidents, ...mishaps].join('\n\n'));
  for (const { name, output } of rig.nodes) writeFileSync(join(folder, `${name.replace(' ', '-')}.log`), output);
  return folder;
}

const { once, maxMinutes, ...options }: RunOptions = JSON.parse(process.argv[2] ?? '');
const log = (line: string): void => console.error(`${new Date().toISOString().slice(11, 23)} ${line}`);
const end = (code: number): Promise<void> => cleanUp().finally(() => process.exit(code));

const stopping = new AbortController();
function stop(why: string): void {
  if (!stopping.signal.aborted) log(`${why}: the faults end, and then the rules are checked`);
  stopping.abort();
}

let interruptedAt: number | undefined;
process.on('SIGTERM', () => {
  stop('interrupted');
  if (performance.now() - (interruptedAt ??= performance.now()) > SAME_SIGNAL_WITHIN_MS) void end(1);
});
process.on('disconnect', () => stop('the command has ended'));
if (maxMinutes !== undefined) setTimeout(() => stop('the time is up'), maxMinutes * 60_000);
// Neither a client of the harness whose server was killed nor a reader that has gone may end the run unchecked.
process.on('unhandledRejection', (error) => log(`the harness left an error unhandled: ${String(error)}`));
for (const output of [process.stdout, process.stderr]) output.on('error', () => undefined);

try {
  log(`starting Postgres, Kafka, Prometheus and ${options.servers} servers, with seed ${options.seed}`);
  const plan = once ? 'once' : 'full';
  const result = await runChaos({ ...options, plan, log, stop: stopping.signal, command: await bundledCommand() });
  const hasFailed = result.broken.size > 0 || result.mishaps.length > 0;
  console.log(report(result));
  if (hasFailed) console.log(`\nEvents, POSTs and the servers' logs are in ${keepEvidence(result)}`);
  await end(hasFailed ? 1 : 0);
} catch (error) {
  console.error(error);
  await end(1);
}
