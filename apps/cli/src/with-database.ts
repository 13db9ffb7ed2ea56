import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Failure } from './failure.js';
import { tuneHeap } from './tune-heap.js';

/** Opens the service's database, as `serve` would find it, with no role running. */
export async function withDatabase<T>(
  work: (buses: { commands: CommandBus; queries: QueryBus }) => Promise<T>,
  heap: { growthPercent: number } = { growthPercent: 80 },
): Promise<T> {
  const dataDir = resolve(process.env.DATA_DIR?.trim() || '.pdfrelay');
  // Opening it would create an empty database, and then find nothing wrong with that.
  if (!process.env.DATABASE_URL?.trim() && !process.env.DATABASE_URL_FILE?.trim() && !existsSync(dataDir)) {
    throw new Failure(`There is no database: DATABASE_URL is not set, and ${dataDir} (DATA_DIR) does not exist.`);
  }
  tuneHeap(heap);
  const [{ loadSettings, withApplication }, cqrs] = await Promise.all([import('#server'), import('@nestjs/cqrs')]);
  return withApplication(loadSettings(process.env, { databaseOnly: true }), (app) =>
    work({ commands: app.get(cqrs.CommandBus), queries: app.get(cqrs.QueryBus) }),
  );
}
