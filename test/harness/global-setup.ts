import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundledCommand } from './bundle.js';
import {
  BIN,
  canStartKafka,
  canStartPostgres,
  cleanUp,
  createDatabase,
  runCli,
  startKafka,
  startPostgres,
  temporaryFolder,
} from './index.js';

async function provide(variable: string, canStart: boolean, start: () => Promise<string>): Promise<void> {
  if (process.env[variable] || !canStart) return;
  try {
    process.env[variable] = await start();
  } catch (error) {
    if (process.env.CI) throw error;
    console.error(`Could not start a service for ${variable}. The tests that need it are left out.`, error);
  }
}

async function makeTemplate(): Promise<void> {
  // Each project runs this set-up, and the first one's template serves them all.
  if (!process.env.TEST_DATABASE_URL || process.env.TEST_TEMPLATE_DATABASE) return;
  const { name, url } = await createDatabase();
  const { code, stderr } = await runCli(['migrate'], { env: { DATABASE_URL: url }, command: process.env.TEST_COMMAND });
  if (code !== 0) throw new Error(`The template database could not be migrated:\n${stderr}`);
  process.env.TEST_TEMPLATE_DATABASE = name;
}

function announceLeftOut(file: string): void {
  const filesByAdvice = new Map<string, Set<string>>();
  for (const line of readFileSync(file, 'utf8').split('\n').filter(Boolean).sort()) {
    const [advice = '', testFile = ''] = line.split('\t');
    filesByAdvice.set(advice, (filesByAdvice.get(advice) ?? new Set<string>()).add(testFile));
  }
  if (filesByAdvice.size === 0) return;
  const rule = '!'.repeat(100);
  const sections = [...filesByAdvice].map(([advice, files]) => [`Missing ${advice}`, ...files].join('\n    '));
  console.error(['', rule, 'SOME TESTS WERE LEFT OUT', ...sections, rule, ''].join('\n'));
}

/** Starts the Postgres and Kafka that the end-to-end tests share, unless the environment names them. */
export default async function setUp(): Promise<() => Promise<void>> {
  const leftOutFile = join(temporaryFolder('run'), 'left-out');
  writeFileSync(leftOutFile, '');
  process.env.TEST_LEFT_OUT_FILE = leftOutFile;
  process.env.TEST_COMMAND ??= process.env.TEST_UNBUNDLED ? BIN : await bundledCommand();
  await Promise.all([
    provide('TEST_DATABASE_URL', canStartPostgres(), async () => (await startPostgres()).url).then(makeTemplate),
    provide('TEST_KAFKA_BROKERS', canStartKafka(), async () => (await startKafka()).brokers),
  ]);
  return async () => {
    announceLeftOut(leftOutFile);
    await cleanUp();
  };
}
