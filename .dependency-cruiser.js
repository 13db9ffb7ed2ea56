import { readdirSync, readFileSync } from 'node:fs';

/** Each lib may import only those before it. `client` stands apart. */
const ORDER = [
  'platform',
  'tracing',
  'event-store',
  'sender',
  'access',
  'event-types',
  'accounts',
  'idempotency',
  'deliveries',
  'messages',
  'rejected',
  'kafka',
  'scheduler',
  'health',
  'mail',
  'recovery',
  'erasure',
  'audit',
  'archive',
  'witnesses',
  'rollback',
  'receipts',
  'feed',
  'overview',
];

const unplaced = readdirSync('libs').filter((lib) => !['client', ...ORDER].includes(lib) && !lib.startsWith('.'));
if (unplaced.length > 0) throw new Error(`Give libs/${unplaced[0]} a place in ORDER, in .dependency-cruiser.js`);

const { imports } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));
const pureEntries = Object.entries(imports)
  .filter(([alias]) => alias.endsWith('/pure'))
  .map(([, { source }]) => `^${source.slice(2)}$`);

const TESTS = '\\.test\\.tsx?$';
const NEST_OR_DATABASE = 'node_modules/(@nestjs|typeorm|pg|@types/pg|@electric-sql)/';

const rule = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

export default {
  forbidden: [
    ...ORDER.map((lib, place) =>
      rule(
        `order-of-${lib}`,
        'A lib imports only the libs before it in ORDER.',
        { path: `^libs/${lib}/` },
        { path: '^libs/', pathNot: `^libs/(${ORDER.slice(0, place + 1).join('|')})/` },
      ),
    ),
    rule(
      'no-cycles',
      'Files that import each other, if only for types, are one file or need a third.',
      {},
      { circular: true },
    ),
    rule(
      'only-through-entries',
      'Another lib or app is imported by its #name, never by a path into it.',
      { path: '^((?:libs|apps)/[^/]+)/' },
      { path: '^(libs|apps)/', pathNot: '^$1/', dependencyTypesNot: ['aliased-subpath-import'] },
    ),
    rule('libs-know-no-app', 'Apps compose libs, never the reverse.', { path: '^libs/' }, { path: '^apps/' }),
    rule(
      'client-stands-alone',
      "The client runs in customers' programs.",
      { path: '^libs/client/', pathNot: TESTS },
      { pathNot: '^libs/client/', dependencyTypesNot: ['core'] },
    ),
    rule(
      'sender-knows-no-database',
      'One HTTP attempt needs neither Nest nor Postgres.',
      { path: '^libs/sender/src/index.ts$' },
      { path: NEST_OR_DATABASE, reachable: true },
    ),
    rule(
      'pure-stays-pure',
      'Offline replay and verification run on these entries, without Nest or Postgres.',
      { path: pureEntries },
      { path: NEST_OR_DATABASE, reachable: true },
    ),
    rule(
      'dashboard-uses-only-rest',
      'The dashboard is a client like any other.',
      { path: '^apps/dashboard/' },
      { path: '^(libs|apps)/', pathNot: ['^apps/dashboard/', '^libs/client/src/rest.ts$'] },
    ),
    rule(
      'cli-loads-server-lazily',
      'Commands that only talk to a server start quickly: use import().',
      { path: '^apps/cli/', pathNot: TESTS },
      {
        path: ['^apps/server/', '^libs/(?!client/|sender/)[^/]+/src/index.ts$'],
        dynamic: false,
        dependencyTypesNot: ['type-only'],
      },
    ),
    rule(
      'one-file-imports-kafkajs',
      'kafkajs has no active upstream, and must stay easy to repair or replace.',
      { pathNot: '^libs/kafka/src/kafkajs.ts$' },
      { path: 'node_modules/kafkajs/', dependencyTypesNot: ['type-only'] },
    ),
    rule(
      'only-run-time-dependencies',
      'An installed package has only what "dependencies" lists. The dashboard is bundled.',
      { pathNot: [TESTS, '^apps/dashboard/'] },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg', 'npm-unknown'], dependencyTypesNot: ['type-only'] },
    ),
    rule('no-unresolved', 'No other rule can see an import that leads nowhere.', {}, { couldNotResolve: true }),
  ],
  options: {
    // The dashboard imports the examples as text.
    doNotFollow: { path: ['node_modules', '^examples/'] },
    preserveSymlinks: true,
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['source', 'import', 'node', 'default'] },
  },
};
