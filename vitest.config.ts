import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { LongestFirst } from './test/harness/longest-first.js';

/** `#name` imports lead to the source, not to dist. */
const ssr = { resolve: { conditions: ['source'] } };

const withServices = {
  globalSetup: 'test/harness/global-setup.ts',
  setupFiles: 'test/harness/each-file.ts',
  testTimeout: 180_000,
  hookTimeout: 300_000,
};

export default defineConfig({
  test: {
    // End-to-end tests spend over half of their time waiting. The limit is for the shared Postgres's connections.
    maxWorkers: Math.min(2 * availableParallelism() + 1, 8),
    sequence: { sequencer: LongestFirst },
    projects: [
      {
        ssr,
        test: {
          name: 'unit',
          include: ['{apps,libs}/**/*.test.{ts,tsx}'],
          testTimeout: 60_000,
          // Loading Nest anew for each file would take several times as long as the tests.
          isolate: false,
          restoreMocks: true,
          unstubEnvs: true,
          unstubGlobals: true,
        },
      },
      {
        ssr,
        test: {
          name: 'e2e',
          include: ['test/**/*.test.ts'],
          exclude: ['test/package/**'],
          ...withServices,
          // A new worker for each file would load and warm up the same modules two hundred times.
          isolate: false,
        },
      },
      {
        ssr,
        test: {
          name: 'package',
          include: ['test/package/**/*.test.ts'],
          ...withServices,
          // Each of these installs and builds from nothing, which would starve tests that run beside it.
          sequence: { groupOrder: 1 },
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
