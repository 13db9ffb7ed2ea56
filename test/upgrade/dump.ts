import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createDatabase, programPath, REPOSITORY, run, runCli, startPostgres } from '../harness/index.js';

export const SCHEMA_FILE = join(REPOSITORY, 'docs/schema.sql');
export const STORED_DATA_FOLDER = join(REPOSITORY, 'test/upgrade/stored-data');

/** Lines that name the version of pg_dump, or come and go with it. */
const NOISE = /^(--|SET |SELECT pg_catalog\.set_config|\\(un)?restrict )/;

/** Dumps a database of `startPostgres`, with the pg_dump that came with that server. */
export async function dump(url: string, ...options: string[]): Promise<string> {
  const pgDump = join(dirname(realpathSync(programPath('postgres'))), 'pg_dump');
  const text = await run(pgDump, ['--no-owner', '--no-privileges', '--no-comments', ...options, url]);
  const lines = text.split('\n').filter((line) => !NOISE.test(line));
  return `${lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim()}\n`;
}

export async function dumpMigratedSchema(): Promise<string> {
  const { url } = await createDatabase((await startPostgres()).url);
  const { code, stderr } = await runCli(['migrate'], { env: { DATABASE_URL: url } });
  if (code !== 0) throw new Error(`migrate failed: ${stderr}`);
  return `-- What the migrations make. Written by "npm run dump:schema"; do not edit.\n\n${await dump(url, '--schema-only')}`;
}
