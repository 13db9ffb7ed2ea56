import { writeFileSync } from 'node:fs';
import { cleanUp } from '../harness/index.js';
import { dumpMigratedSchema, SCHEMA_FILE } from './dump.js';

try {
  writeFileSync(SCHEMA_FILE, await dumpMigratedSchema());
  console.log(`Wrote ${SCHEMA_FILE}`);
} finally {
  await cleanUp();
}
