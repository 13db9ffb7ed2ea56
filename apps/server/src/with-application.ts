import type { INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Log, type Settings } from '#platform';
import { AppModule } from './app.module.js';
import { nestOptions } from './nest-options.js';
import { logMigration, openStoreForCommand } from './open-store.js';

/** Runs `work` with the database open and no role running. The log goes to standard error. */
export async function withApplication<T>(
  settings: Settings,
  work: (app: INestApplicationContext) => Promise<T>,
): Promise<T> {
  const log = new Log(settings.logLevel, process.stderr);
  const store = await openStoreForCommand(settings, log, {
    mayMigrate: settings.migrateOnStart,
    onProgress: (progress) => logMigration(log, progress),
  });
  try {
    const module = AppModule.of([], settings, log, store.dataSource);
    const app = await NestFactory.createApplicationContext(module, nestOptions(log));
    return await work(app).finally(() => app.close());
  } finally {
    await store.close();
  }
}
