import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { expect, test } from 'vitest';
import { loadSettings } from '#platform';
import { programPath, run, TEST_ENV } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const read = (path: string): string => readFileSync(path, 'utf8');
const matches = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, name = '']) => name);

/** Settings are only read here: nothing connects to any of these. */
const PRODUCTION = {
  DATABASE_URL: 'postgres://',
  KAFKA_BROKERS: 'localhost:1',
  ADMIN_API_KEY: TEST_ENV.ADMIN_API_KEY,
  ENCRYPTION_KEY: TEST_ENV.ENCRYPTION_KEY,
  AUDIT_SIGNING_KEY: TEST_ENV.AUDIT_SIGNING_KEY,
};

function variablesThatTheCodeReads(): string[] {
  const names = new Set<string>();
  const everyBranch: Record<string, string> = {
    ...PRODUCTION,
    KAFKA_SASL_MECHANISM: 'plain',
    KAFKA_SASL_USERNAME: 'user',
    KAFKA_SASL_PASSWORD: 'password',
    ALERT_WEBHOOK_URL: 'http://localhost',
    ALERT_WEBHOOK_SECRET: 'sixteen-characters',
  };
  loadSettings(new Proxy(everyBranch, { get: (env, name: string) => names.add(name) && env[name] }));
  // The table has no rows of their own for the NAME_FILE forms of secrets.
  return [...names].filter((name) => !name.endsWith('_FILE') || !names.has(name.replace(/_FILE$/, ''))).sort();
}

const table = [...read('docs/settings.md').matchAll(/^\| `([A-Z_]+)` +\|(.*?)\|/gm)].map(
  ([, name = '', cell = '']) => ({
    name,
    /** A default that starts its cell as code is a value; any other is described in words. */
    value: /^`([^`]+)`/.exec(cell.trim())?.[1],
  }),
);
const example = parseEnv(read('.env.example').replaceAll(/^# (?=[A-Z_]+=)/gm, ''));

test('the settings table and .env.example list exactly the variables that the code reads', () => {
  expect(table.map(({ name }) => name).sort()).toEqual(variablesThatTheCodeReads());
  expect(Object.keys(example).sort()).toEqual(variablesThatTheCodeReads());
});

test('setting a variable to its stated default changes nothing', () => {
  const stated = table.filter(({ value }) => value !== undefined);
  expect(stated.length).toBeGreaterThan(15);
  for (const { name, value } of stated) {
    expect(loadSettings({ ...PRODUCTION, [name]: value }), name).toEqual(loadSettings(PRODUCTION));
  }
});

test('.env.example shows the same defaults, and sets nothing when it is copied as it is', () => {
  expect(example).toEqual(Object.fromEntries(table.map(({ name, value = '' }) => [name, value])));
  expect(parseEnv(read('.env.example'))).toEqual({});
});

test('the runbook has a section for each alert rule', () => {
  const rules = matches(read('deploy/alerts.yml'), /- alert: (\w+)/g);
  expect(rules).not.toEqual([]);
  expect(matches(read('docs/runbook.md'), /^## (Webhooks\w+)$/gm)).toEqual(rules);
});

test.skipIf(lacks('promtool'))('each alert rule fires when it should, and only then', async () => {
  const rules = matches(read('deploy/alerts.yml'), /- alert: (\w+)/g);
  const seenFiring = matches(read('deploy/alerts.test.yml'), /alertname: (\w+)\s+exp_alerts:(?: &\w+)?\s+- /g);

  expect(new Set(seenFiring)).toEqual(new Set(rules));
  expect(await run(programPath('promtool'), ['test', 'rules', 'deploy/alerts.test.yml'])).toContain('SUCCESS');
});
