// Runs the bundle that lies beside it, with the bytecode that an earlier process left. Node 20 keeps none by itself.
/* eslint-disable @typescript-eslint/no-require-imports -- CommonJS starts sooner, and the bundle needs `require`. */
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { cachedDataVersionTag } = require('node:v8');
const { Script } = require('node:vm');

/** By then a server has run its start, and the bytecode holds that too. Most servers end by SIGKILL. */
const SAVE_AFTER_MS = 3000;

const loaded = new Map();
const uncached = new Map();

/** Bytecode fits only one V8 with one set of flags, and some commands set flags. */
const bytecodeOf = (file) => `${file}.${cachedDataVersionTag()}.bytecode`;

function saveBytecode() {
  for (const [file, script] of uncached) {
    const path = bytecodeOf(file);
    if (existsSync(path)) continue;
    writeFileSync(`${path}.${process.pid}`, script.createCachedData());
    renameSync(`${path}.${process.pid}`, path);
  }
  uncached.clear();
}

function run(file, module) {
  const cachedData = existsSync(bytecodeOf(file)) ? readFileSync(bytecodeOf(file)) : undefined;
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  if (!cachedData) uncached.set(file, script);
  script.runInThisContext()(module.exports, Object.assign(load, require), module, file, __dirname);
  if (!cachedData) setTimeout(saveBytecode, SAVE_AFTER_MS).unref();
}

function load(name) {
  if (!name.startsWith('./')) return require(name);
  if (!loaded.has(name)) {
    loaded.set(name, { exports: {} });
    run(join(__dirname, name), loaded.get(name));
  }
  return loaded.get(name).exports;
}

process.on('exit', saveBytecode);
// The command prints lines that call itself, and tests run those.
process.argv[1] = join(__dirname, '../../../bin/pdfrelay-webhooks.js');
load('./main.js');
