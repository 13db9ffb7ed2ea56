import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '../harness/index.js';
import type { Sources } from './table-owners.js';

/** The server's and the CLI's own code, without tests. */
export function readSources(): Sources {
  const paths = ['libs', 'apps/server', 'apps/cli'].flatMap((folder) =>
    readdirSync(join(REPOSITORY, folder), { recursive: true, encoding: 'utf8' }).map((path) => `${folder}/${path}`),
  );
  return Object.fromEntries(
    paths
      .filter((path) => path.endsWith('.ts') && !path.endsWith('.test.ts'))
      .map((path) => [path, readFileSync(join(REPOSITORY, path), 'utf8')]),
  );
}
