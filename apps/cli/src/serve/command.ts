import type { Command } from 'commander';
import type { MigrationProgress, TableAccess } from '#platform';
import { useSmallBufferPools } from '#platform/pure';
import { outliveReader } from '../closed-output.js';
import { DEFAULT_LISTEN_PORT } from '../listen/command.js';
import { freePort } from '../local-server.js';
import { stopSignal, untilAborted } from '../stop-signal.js';
import { counted, note, print } from '../terminal.js';
import { tuneHeap } from '../tune-heap.js';
import { banner } from './banner.js';
import { logExit } from './log-exit.js';

const SETTINGS = `
With no settings it runs on an embedded Postgres in ./.pdfrelay, and prints how to send a first webhook.
For production, set DATABASE_URL, KAFKA_BROKERS, ADMIN_API_KEY, ENCRYPTION_KEY and AUDIT_SIGNING_KEY.
PORT is 3000 unless set.`;

const LOG_READER_PATIENCE_MS = 2000;

export function addServeCommands(program: Command): void {
  program.command('serve').description('run the service').addHelpText('after', SETTINGS).action(serve);
  program.command('migrate').description("bring the database's schema up to date, and exit").action(migrateDatabase);
}

async function serve(): Promise<void> {
  outliveReader();
  // At 60, a wide outage over plain HTTP passes 400 MB, for about 3 % more speed.
  tuneHeap({ growthPercent: 40 });
  useSmallBufferPools();
  // Listening from the first moment lets a stop during start-up close an embedded database properly, too.
  const stopped = stopSignal();
  const { loadSettings, Log, startServer } = await import('#server');
  const settings = loadSettings(process.env);
  const log = new Log(settings.logLevel);
  logExit(log, stopped);
  let started = false;
  // A Postgres server rolls back an unfinished migration, so a stop need not sit out the wait for that server.
  if (!settings.embedded) void untilAborted(stopped).then(() => started || process.exit(0));
  const server = await startServer(settings, log);
  started = true;
  try {
    if (settings.embedded && !stopped.aborted) {
      await print(
        banner({
          url: server.url,
          publicUrl: settings.publicUrl ?? server.url,
          dataDir: settings.dataDir,
          adminKey: settings.roles.includes('api') ? settings.adminApiKey : null,
          listenPort: await freePort(DEFAULT_LISTEN_PORT),
          jobId: `job_${Date.now().toString(36)}`,
        }),
      );
    }
    await untilAborted(stopped);
  } finally {
    await server.close();
    // Lines that the log's reader has not taken would keep the process alive for as long as that reader is stuck.
    setTimeout(() => process.stdout.writableLength > 0 && process.exit(), LOG_READER_PATIENCE_MS).unref();
  }
}

function describeProgress({ migration, seconds }: MigrationProgress): string {
  if (migration === null) return `Waiting for another process to finish migrating (${seconds} s)`;
  return seconds === 0 ? `Running ${migration}` : `Still running ${migration} (${seconds} s)`;
}

function noteAccess({ revoked, kept }: TableAccess): void {
  if (revoked.length > 0) note(`Revoked all rights on the service's tables from ${revoked.join(', ')}`);
  if (kept.length > 0) note(`Besides their owner, these roles have rights on the service's tables: ${kept.join(', ')}`);
}

async function migrateDatabase(): Promise<void> {
  const { loadSettings, migrate } = await import('#server');
  const applied = await migrate(loadSettings(process.env, { databaseOnly: true }), {
    onProgress: (progress) => note(describeProgress(progress)),
    onAccess: noteAccess,
  });
  for (const name of applied) await print(`Applied ${name}`);
  await print(`The schema is up to date: ${counted(applied.length, 'migration')} applied.`);
}
