import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { lacks } from '../harness/needs.js';
import { dumpMigratedSchema, SCHEMA_FILE } from './dump.js';

it.skipIf(lacks('own-postgres'))('has the schema that the migrations make in docs/schema.sql', async () => {
  expect(await dumpMigratedSchema(), 'Run "npm run dump:schema" and review the change').toBe(
    readFileSync(SCHEMA_FILE, 'utf8'),
  );
});
