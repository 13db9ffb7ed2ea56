// Makes a checkout ready to run, doing only what is missing. Plain JavaScript, because nothing may be installed yet.
//
//   node scripts/prepare.js           build what has changed, installing the tools if that needs them
//   node scripts/prepare.js --tools   install the tools
//   node scripts/prepare.js --all     both
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const STAMP = 'dist/.sources.json';
const CONFIGURATION = ['package.json', 'package-lock.json', 'tsconfig.json', 'tsconfig.build.json'];
const BUILDS = {
  server: {
    from: ['apps/server', 'apps/cli', 'libs'],
    makes: 'dist/apps/cli/src/main.js',
    witness: 'dist/.tsbuildinfo',
  },
  dashboard: { from: ['apps/dashboard', 'libs/client', 'examples'], makes: 'dist/dashboard/index.html' },
};

function fail(message) {
  console.error(message);
  process.exit(1);
}

function readJson(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** Its output goes to standard error, so that `npm pack --json` and the like stay readable by a program. */
function npm(...args) {
  const { npm_execpath: cli } = process.env;
  const [command, ...rest] = cli?.endsWith('npm-cli.js') ? [process.execPath, cli, ...args] : ['npm', ...args];
  const { status } = spawnSync(command, rest, { stdio: ['ignore', 2, 2] });
  if (status !== 0) fail(`"npm ${args.join(' ')}" failed: see above.`);
}

/** Installs everything, unless the packages in those sections of package.json are there in their locked versions. */
function install(...sections) {
  const manifest = readJson('package.json');
  const locked = readJson('package-lock.json').packages;
  const missing = sections
    .flatMap((section) => Object.keys(manifest[section]))
    .filter(
      (name) => readJson(`node_modules/${name}/package.json`)?.version !== locked[`node_modules/${name}`]?.version,
    );
  if (missing.length === 0) return;
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) {
    fail(`node_modules is a link to a folder that lacks ${missing.join(', ')}. Install there, or remove the link.`);
  }
  console.error('Installing the dependencies...');
  // The flags undo what is inherited from an outer `npm install --global`, `--omit=dev` or `npm pack --dry-run`.
  npm('ci', '--include=dev', '--ignore-scripts', '--global=false', '--dry-run=false', '--no-audit', '--no-fund');
}

function sourcesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (['node_modules', '__pycache__'].includes(entry.name) || /\.test\.tsx?$/.test(entry.name)) return [];
    return entry.isDirectory() ? sourcesIn(path) : [path];
  });
}

function digest(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest('hex');
}

function build() {
  let stamp = readJson(STAMP) ?? {};
  // The compiler leaves the output of a deleted file behind, and it would be packed.
  if (stamp.server?.files.some((file) => !existsSync(file))) {
    rmSync('dist', { recursive: true });
    stamp = {};
  }
  for (const [name, { from, makes, witness = makes }] of Object.entries(BUILDS)) {
    const files = [...CONFIGURATION, ...from.flatMap(sourcesIn)].sort();
    // With the witness, output that was built by hand from other sources does not pass for up to date.
    const state = () => digest([...files, witness].filter(existsSync));
    if (stamp[name]?.sha256 === state() && existsSync(makes)) continue;
    install('dependencies', 'devDependencies');
    console.error(`Building the ${name}...`);
    if (!existsSync(makes)) rmSync(witness, { force: true });
    npm('run', '--silent', `build:${name}`);
    stamp[name] = { sha256: state(), files };
    writeFileSync(STAMP, JSON.stringify(stamp));
  }
}

/** `npm ci --omit=dev` in this folder asks for the run-time dependencies and nothing else. */
function isProductionInstall({ npm_lifecycle_event, npm_command, npm_config_global, NODE_ENV, INIT_CWD }) {
  const installsHere = ['ci', 'install'].includes(npm_command) && resolve(INIT_CWD ?? '') === process.cwd();
  const hasTools = existsSync('node_modules/vite');
  return (
    npm_lifecycle_event === 'prepare' && installsHere && NODE_ENV === 'production' && !npm_config_global && !hasTools
  );
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) fail(`Node 20.19 or later is needed, and this is ${process.version}.`);

const mode = process.argv[2];
if (!isProductionInstall(process.env)) {
  install(...(mode ? ['dependencies', 'devDependencies'] : ['dependencies']));
  if (mode !== '--tools') build();
}
