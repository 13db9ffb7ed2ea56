import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { Child, REPOSITORY, temporaryFolder } from './harness/index.js';

const { default: rules } = await import(join(REPOSITORY, '.dependency-cruiser.js'));
const LIBS: string[] = rules.forbidden.flatMap(({ name }: { name: string }) => /^order-of-(.+)/.exec(name)?.[1] ?? []);

/** For each rule, a file that breaks it. Each lib imports the one after it. */
const OFFENCES: Record<string, [file: string, source: string]> = {
  ...Object.fromEntries(
    LIBS.map((lib, i) => [
      `order-of-${lib}`,
      [`libs/${lib}/src/up.ts`, `import type {} from '#${LIBS[i + 1] ?? 'client'}';`],
    ]),
  ),
  'no-cycles': ['libs/accounts/src/egg.ts', "import type { Hen } from './hen.js';"],
  'only-through-entries': ['libs/accounts/src/reach.ts', "import '../../platform/src/index.js';"],
  'libs-know-no-app': ['libs/audit/src/app.ts', "import '#server';"],
  'client-stands-alone': ['libs/client/src/index.ts', "import '#platform/pure';"],
  'sender-knows-no-database': ['libs/sender/src/index.ts', "import '#platform';"],
  'pure-stays-pure': ['libs/deliveries/src/pure.ts', "import '#platform';"],
  'dashboard-uses-only-rest': ['apps/dashboard/src/main.ts', "import '#accounts';"],
  'cli-loads-server-lazily': ['apps/cli/src/eager.ts', "import '#server';"],
  'one-file-imports-kafkajs': ['libs/messages/src/second.ts', "import 'kafkajs';"],
  'only-run-time-dependencies': ['apps/server/src/tool.ts', "import 'express';"],
  'no-unresolved': ['apps/server/src/lost.ts', "import './nowhere.js';"],
};

const INNOCENT: Record<string, string> = {
  'libs/platform/src/index.ts': "import 'typeorm';",
  'libs/accounts/src/hen.ts': "import './egg.js';",
  'libs/kafka/src/kafkajs.ts': "import 'kafkajs'; import '#deliveries';",
  'apps/cli/src/lazy.ts': "import '#client'; await import('#server');",
};

/** The real configuration, over a tree of its own. */
function treeOf(files: [string, string][]): string {
  const root = temporaryFolder('rules');
  for (const name of ['package.json', '.dependency-cruiser.js']) copyFileSync(join(REPOSITORY, name), join(root, name));
  symlinkSync(join(REPOSITORY, 'node_modules'), join(root, 'node_modules'));
  const aliases = Object.values<{ source: string }>(
    JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).imports,
  );
  for (const [file, source] of [...aliases.map(({ source }) => [source, 'export {};'] as const), ...files]) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), source);
  }
  return root;
}

function cruise(cwd: string, ...args: string[]) {
  return new Child(join(REPOSITORY, 'node_modules/.bin/depcruise'), ['apps', 'libs', ...args], { cwd }).exited;
}

let tree: string;
let summary: { violations: { from: string; rule: { name: string } }[]; ruleSetUsed: { forbidden: { name: string }[] } };

beforeAll(async () => {
  tree = treeOf([...Object.values(OFFENCES), ...Object.entries(INNOCENT)]);
  summary = JSON.parse((await cruise(tree, '--output-type=json')).stdout).summary;
});

it('has an offence here for every import rule', () => {
  expect(summary.ruleSetUsed.forbidden.map(({ name }) => name).sort()).toEqual(Object.keys(OFFENCES).sort());
});

it.each(Object.entries(OFFENCES))(
  'reports what breaks the rule %s, and nothing else under that name',
  (name, [file]) => {
    expect(summary.violations.filter(({ rule }) => rule.name === name).map(({ from }) => from)).toEqual([file]);
  },
);

it('exits with a failure when a rule is broken', async () => {
  expect((await cruise(tree)).code).toBe(summary.violations.length);
});

it('refuses a new lib until it has a place in the order', async () => {
  const { code, stderr } = await cruise(treeOf([['libs/billing/src/index.ts', 'export {};']]));

  expect(code).not.toBe(0);
  expect(stderr).toContain('Give libs/billing a place');
});
