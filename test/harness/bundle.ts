import { createHash } from 'node:crypto';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'rolldown';
import { REPOSITORY } from './cli.js';
import { DEADLINE_DECLARATION } from './deadlines.js';

const DIST = join(REPOSITORY, 'dist');
/** Inside the package, so that the bundle finds the manifest, the dashboard and the packages that it leaves out. */
const BUNDLES = join(DIST, '.bundles');
const LOADER = fileURLToPath(new URL('bundle-loader.cjs', import.meta.url));

const LEFT_OUT = [
  // These read their own files, or have them read.
  /^(@electric-sql\/pglite|kafkajs|lz4-napi|snappy|swagger-ui-dist|thread-stream)($|\/)/,
  // These are large, and few tests load them.
  /^(@aws-sdk\/|@opentelemetry\/sdk-node$|@kafkajs\/)/,
];

/** Nest's packages would load a second copy of what the bundle holds, with metadata of its own. */
const followNestsRequires: Plugin = {
  name: 'follow-nests-requires',
  transform: {
    filter: { id: /node_modules\/@nestjs\// },
    handler: (code) => code.replace('const require = createRequire(import.meta.url);', ''),
  },
};

const readDeadlinesFromEnv: Plugin = {
  name: 'read-deadlines-from-env',
  transform: {
    filter: { id: { exclude: /node_modules/ } },
    handler: (code) => code.replace(DEADLINE_DECLARATION, 'const $1 = Number(process.env.TEST_$1 ?? $2);'),
  },
};

function digestOfInputs(): string {
  const built = ['apps', 'libs'].flatMap((folder) =>
    readdirSync(join(DIST, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(DIST, folder, file)),
  );
  const hash = createHash('sha256').update(DEADLINE_DECLARATION.source);
  const others = [join(REPOSITORY, 'package-lock.json'), LOADER, fileURLToPath(import.meta.url)];
  for (const file of [...built.filter((path) => path.endsWith('.js')).sort(), ...others])
    hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}

/** A recent one may be in use by another run of the tests. */
function removeOldBundles(): void {
  for (const folder of readdirSync(BUNDLES).map((name) => join(BUNDLES, name))) {
    if (Date.now() - statSync(folder).mtimeMs > 3_600_000) rmSync(folder, { recursive: true, force: true });
  }
}

async function writeBundle(folder: string): Promise<void> {
  const { build } = await import('rolldown');
  await build({
    input: join(DIST, 'apps/cli/src/main.js'),
    platform: 'node',
    external: LEFT_OUT,
    plugins: [followNestsRequires, readDeadlinesFromEnv],
    tsconfig: false,
    treeshake: false,
    // It would warn of each optional package that Nest and TypeORM can do without.
    logLevel: 'silent',
    output: { dir: folder, format: 'cjs', keepNames: true, dynamicImportInCjs: false, comments: false },
  });
  copyFileSync(LOADER, join(folder, 'command.cjs'));
}

/**
 * The built command with its packages, as a few files. Most of a start's CPU time goes on finding and compiling some
 * two thousand modules, and the tests start hundreds of processes.
 */
export async function bundledCommand(): Promise<string> {
  const folder = join(BUNDLES, digestOfInputs());
  if (!existsSync(folder)) {
    mkdirSync(BUNDLES, { recursive: true });
    removeOldBundles();
    const partial = mkdtempSync(join(BUNDLES, 'partial-'));
    await writeBundle(partial);
    if (!existsSync(folder)) renameSync(partial, folder);
  }
  return join(folder, 'command.cjs');
}
