import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { cleanUp } from '../harness/index.js';
import { runChaos, type ChaosOptions, type ChaosResult } from './chaos.js';
import { report } from './report.js';

function atLeast(least: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (Number.isFinite(value) && value >= least) return value;
    throw new InvalidArgumentError(`It must be a number, ${least} or more.`);
  };
}

function keepEvidence({ rig, evidence }: ChaosResult): string {
  const folder = mkdtempSync(join(tmpdir(), 'pdfrelay-chaos-'));
  const lines = (items: readonly object[]): string => items.map((item) => `${JSON.stringify(item)}\n`).join('');
  writeFileSync(join(folder, 'events.ndjson'), lines(evidence.events));
  writeFileSync(join(folder, 'posts.ndjson'), lines(evidence.posts));
  for (const { name, output } of rig.nodes) writeFileSync(join(folder, `${name.replace(' ', '-')}.log`), output);
  return folder;
}

const { once, ...options } = new Command('npm run chaos --')
  .description('Publishes messages while it breaks servers, Postgres and Kafka, then checks that nothing was lost.')
  .option('--seed <n>', 'decides the messages, the faults and what receivers do', atLeast(0), 1)
  .addOption(
    new Option('--once', 'each kind of fault once, in five to eight minutes')
      .conflicts(['minutes', 'messages', 'faults'])
      .implies({ rest: 0.3 }),
  )
  .option('--minutes <n>', 'let faults overlap for at least this long', atLeast(0), 2)
  .option('--messages <n>', 'and until this many messages are accepted', atLeast(0), 0)
  .option('--faults <n>', 'and until this many faults have struck', atLeast(0), 0)
  .option('--rate <n>', 'messages a second', atLeast(1), 200)
  .option('--servers <n>', 'server processes', atLeast(1), 3)
  .option('--rest <factor>', 'scales the quiet time between faults', atLeast(0), 1)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<Omit<ChaosOptions, 'log' | 'plan'> & { once?: true }>();

const end = (code: number): Promise<void> => cleanUp().finally(() => process.exit(code));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void end(1));

try {
  const log = (line: string): void => console.error(`${new Date().toISOString().slice(11, 23)} ${line}`);
  log(`starting Postgres, Kafka, Prometheus and ${options.servers} servers, with seed ${options.seed}`);
  const result = await runChaos({ ...options, plan: once ? 'once' : 'full', log });
  console.log(report(result));
  if (result.broken.size > 0) console.log(`\nEvents, POSTs and the servers' logs are in ${keepEvidence(result)}`);
  await end(result.broken.size > 0 ? 1 : 0);
} catch (error) {
  console.error(error);
  await end(1);
}
