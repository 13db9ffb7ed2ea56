// Times the audit commands on histories of two sizes, and prints a Markdown table.
// After `npm run build:server`: npx tsx bench/audit.ts [EVENTS…]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import {
  cleanUp,
  createDatabase,
  type Env,
  type Postgres,
  REPOSITORY,
  startPostgres,
  startServer,
  temporaryFolder,
  TEST_ENV,
  waitFor,
} from '../test/harness/index.js';
import { seedHistory } from './audit/seed-history.js';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000, 1_000_000];
/** Makes a Node process report its peak memory and its CPU time as it ends. */
const REPORT_USAGE = `--import=data:text/javascript,${encodeURIComponent(
  "process.on('exit', () => console.error('usage', JSON.stringify(process.resourceUsage())))",
)}`;

interface Figure {
  seconds: number;
  peakMegabytes: number;
  cpuSeconds: number;
}

function figure(startedAt: number, endedAt: number, stderr: string): Figure {
  const usage = JSON.parse(/^usage (.*)$/m.exec(stderr)?.[1] ?? '') as NodeJS.ResourceUsage;
  const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { seconds: (endedAt - startedAt) / 1000, peakMegabytes: (usage.maxRSS * 1024) / 1e6, cpuSeconds };
}

/** From the start of the command's process to its end. It must succeed. */
async function timeCommand(args: string[], env: Env, outputPath: string): Promise<Figure> {
  const output = openSync(outputPath, 'w');
  const startedAt = performance.now();
  const child = spawn(process.execPath, [REPORT_USAGE, join(REPOSITORY, 'bin/pdfrelay-webhooks.js'), ...args], {
    env,
    cwd: temporaryFolder('cwd'),
    stdio: ['ignore', output, 'pipe'],
  });
  const [stderr] = await Promise.all([child.stderr ? text(child.stderr) : '', once(child, 'exit')]);
  closeSync(output);
  if (child.exitCode !== 0) throw new Error(`${args.join(' ')} failed:\n${stderr}`);
  return figure(startedAt, performance.now(), stderr);
}

async function measure(postgres: Postgres, events: number): Promise<{ figures: Map<string, Figure>; sizes: string }> {
  const database = await createDatabase(postgres.url);
  const env = { ...TEST_ENV, DATABASE_URL: database.url, ROLES: 'api' };
  const folder = temporaryFolder('bench');
  const [exported, report] = [join(folder, 'export.jsonl'), join(folder, 'report.txt')];
  const figures = new Map<string, Figure>();
  const time = async (name: string, args: string[], more: Env = {}, output = report): Promise<void> => {
    console.error(`${events} events: ${name}`);
    figures.set(name, await timeCommand(args, { ...env, ...more }, output));
  };

  console.error(`${events} events: writing them`);
  await seedHistory(env, events);
  await database.query('VACUUM ANALYZE events, bodies');

  const startedAt = performance.now();
  const server = await startServer({ env: { ...env, NODE_OPTIONS: REPORT_USAGE } });
  const checkpoint = await waitFor(
    async () => {
      const { body } = await server.get<{ size: number; public_key: string }>('/v1/audit/checkpoint');
      return body.size >= events && body;
    },
    { timeoutMs: 600_000 },
  );
  const signedAt = performance.now();
  await time(
    '`audit export`',
    ['audit', 'export'],
    { PDFRELAY_URL: server.url, PDFRELAY_API_KEY: server.adminKey },
    exported,
  );
  figures.set(
    'the server signs them all (memory: with the export)',
    figure(startedAt, signedAt, (await server.stop()).stderr),
  );
  await time('`audit verify FILE`', ['audit', 'verify', exported, '--public-key', checkpoint.public_key]);
  await time('`rebuild`, from empty tables', ['rebuild']);
  await database.query('VACUUM ANALYZE finished_deliveries, messages, delivery_stats');
  await time('`rebuild`, with nothing wrong', ['rebuild']);
  await time('`audit verify`', ['audit', 'verify']);

  const [tree] = await database.query<{ bytes: string }>("SELECT pg_total_relation_size('audit_tiles') AS bytes");
  const each = (bytes: number): string => (bytes / events).toFixed(0);
  return {
    figures,
    sizes: `the tree takes ${each(Number(tree?.bytes))} bytes an event, an export ${each(statSync(exported).size)}`,
  };
}

try {
  const postgres = await startPostgres({ settings: { fsync: 'on', shared_buffers: '512MB', max_wal_size: '4GB' } });
  const rows = ['| work | events | seconds | events a second | peak memory, MB |', '|---|--:|--:|--:|--:|'];
  const notes: string[] = [];
  for (const events of SIZES) {
    const { figures, sizes } = await measure(postgres, events);
    for (const [name, { seconds, peakMegabytes, cpuSeconds }] of figures) {
      const rate = Math.round(events / seconds / 100) * 100;
      const cells = [
        name,
        events.toLocaleString('en'),
        seconds.toFixed(1),
        rate.toLocaleString('en'),
        peakMegabytes.toFixed(0),
      ];
      rows.push(`| ${cells.join(' | ')} |`);
      console.error(`${events} events: ${name}: ${cpuSeconds.toFixed(1)} s of CPU in Node`);
    }
    notes.push(`At ${events.toLocaleString('en')} events, ${sizes}.`);
  }
  console.log([...rows, '', 'Times include the start of the process.', ...notes].join('\n'));
} finally {
  await cleanUp();
}
