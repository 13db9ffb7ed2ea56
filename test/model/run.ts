import { Command, InvalidArgumentError } from 'commander';
import { cleanUp, startPostgres } from '../harness/index.js';
import { runWave } from './wave.js';
import { World } from './world.js';

function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number, 1 or more.');
}

const { sequences, atOnce, seed } = new Command('npm run model --')
  .description('Takes random steps on a real server, and compares what customers get with a model of the manual.')
  .option('--sequences <n>', 'how many, each on an account of its own', count, 1000)
  .option('--at-once <n>', 'how many run side by side, as one wave', count, 200)
  .option('--seed <n>', 'of the first wave; each further wave takes the next', count, 1)
  .parse()
  .opts<{ sequences: number; atOnce: number; seed: number }>();

let isStopped = false;
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => {
    isStopped = true;
    console.log('Stopped. The wave that was under way is not counted.');
    void cleanUp().finally(() => process.exit(1));
  });
}

try {
  process.env.TEST_DATABASE_URL ??= (await startPostgres()).url;
  const world = await World.start();
  const total = { sequences: 0, steps: 0, posts: 0, differences: 0, errors: 0 };
  for (let wave = seed; total.sequences < sequences; wave++) {
    const size = Math.min(atOnce, sequences - total.sequences);
    const { steps, posts, differences } = await runWave(world, wave, size);
    if (isStopped) break;
    const errors = world.errors.slice(total.errors);
    for (const finding of [...differences, ...errors]) console.log(`${finding}\n`);
    total.sequences += size;
    total.steps += steps;
    total.posts += posts;
    total.differences += differences.length;
    total.errors += errors.length;
    console.log(`${Math.round(process.uptime())} s, seeds ${seed} to ${wave} done:`, JSON.stringify(total));
  }
  process.exitCode = isStopped || total.differences + total.errors > 0 ? 1 : 0;
} finally {
  await cleanUp();
}
