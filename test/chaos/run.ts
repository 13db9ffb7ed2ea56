import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { RunOptions } from './run-and-report.js';

function atLeast(least: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (Number.isFinite(value) && value >= least) return value;
    throw new InvalidArgumentError(`It must be a number, ${least} or more.`);
  };
}

const options = new Command('npm run chaos --')
  .description('Publishes messages while it breaks servers, Postgres and Kafka, then checks that nothing was lost.')
  .addHelpText('after', '\nCtrl-C or SIGTERM ends the faults, and the rules are still checked. A second one ends all.')
  .option('--seed <n>', 'decides the messages, the faults and what receivers do', atLeast(0), 1)
  .addOption(
    new Option('--once', 'each kind of fault once, in five to eight minutes')
      .conflicts(['minutes', 'messages', 'faults'])
      .implies({ rest: 0.3 }),
  )
  .option('--minutes <n>', 'let faults overlap for at least this long', atLeast(0), 2)
  .option('--messages <n>', 'and until this many messages are accepted', atLeast(0), 0)
  .option('--faults <n>', 'and until this many faults have struck', atLeast(0), 0)
  .option('--max-minutes <n>', 'but end the faults this long after the start', atLeast(0))
  .option('--only <words...>', 'only faults with one of these in their names, and no trouble held until it shows')
  .option('--rate <n>', 'messages a second', atLeast(1), 200)
  .option('--servers <n>', 'server processes', atLeast(1), 3)
  .option('--rest <factor>', 'scales the quiet time between faults', atLeast(0), 1)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<RunOptions>();

// Ctrl-C goes to a whole process group, and must not reach the servers, Postgres and Kafka.
const run = fork(fileURLToPath(new URL('run-and-report.ts', import.meta.url)), [JSON.stringify(options)], {
  detached: true,
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => run.kill('SIGTERM'));
run.on('exit', (code) => process.exit(code ?? 1));
