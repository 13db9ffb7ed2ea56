import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Failure } from '../failure.js';

/** Opens the service's database, as `serve` would find it, with no role running. */
export async function withDatabase<T>(
  work: (buses: { commands: CommandBus; queries: QueryBus }) => Promise<T>,
): Promise<T> {
  const dataDir = resolve(process.env.DATA_DIR?.trim() || '.pdfrelay');
  // Opening it would create an empty database, and then find nothing wrong with that.
  if (!process.env.DATABASE_URL?.trim() && !existsSync(dataDir)) {
    throw new Failure(`There is no database: DATABASE_URL is not set, and ${dataDir} (DATA_DIR) does not exist.`);
  }
  // Only a few chunks are ever alive, but V8 would let the heap grow to four times that before it collects.
  setFlagsFromString('--heap-growing-percent=80');
  // It would also take a chunk's rows for long-lived, and put them where they are dearest to collect.
  setFlagsFromString('--no-allocation-site-pretenuring');
  const [{ loadSettings, withApplication }, cqrs] = await Promise.all([import('#server'), import('@nestjs/cqrs')]);
  return withApplication(loadSettings(process.env, { databaseOnly: true }), (app) =>
    work({ commands: app.get(cqrs.CommandBus), queries: app.get(cqrs.QueryBus) }),
  );
}
