import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { TurnsGuard } from '#access';
import { ArchivedFilter } from '#archive';
import { checkAlertUrl } from '#health';
import { KafkaIntake } from '#kafka';
import {
  ACCOUNT_ID,
  configureHttp,
  createHttpAdapter,
  Database,
  Log,
  Metrics,
  VERSION,
  waitForDatabase,
  type Settings,
} from '#platform';
import { SchedulerModule } from '#scheduler';
import { AppModule } from './app.module.js';
import { serveDashboard } from './dashboard.js';
import { cannotListen, portOf, urlOf } from './listening.js';
import { MetricsServer } from './metrics-server.js';
import { nestOptions } from './nest-options.js';
import { logMigration, openStore, warnOfDatabaseUrl } from './open-store.js';
import { serveOpenApi } from './openapi/document.js';
import { WaitingServer } from './waiting-server.js';

/** How long requests under way get at a stop: longer than the database's deadlines. */
const REQUEST_GRACE_MS = 15_000;

export interface RunningServer {
  url: string;
  /** Stops intake and claiming, lets what is in flight end, saves it, and closes the database. */
  close: () => Promise<void>;
}

/** Once it is closing, Node neither times a request out nor closes a connection that falls idle. */
async function closeHttp(app: NestFastifyApplication): Promise<void> {
  const server = app.getHttpServer();
  const idle = setInterval(() => server.closeIdleConnections(), 100);
  const deadline = setTimeout(() => server.closeAllConnections(), REQUEST_GRACE_MS);
  try {
    await app.getHttpAdapter().getInstance().close();
  } finally {
    clearInterval(idle);
    clearTimeout(deadline);
  }
}

/** One attempt. If it fails, it closes the application and the database. */
async function start(
  settings: Settings,
  log: Log,
  waiting: WaitingServer,
  metricsServer: MetricsServer | null,
): Promise<RunningServer> {
  const store = await openStore(settings, log, {
    mayMigrate: settings.migrateOnStart,
    mustTakeWrites: true,
    onProgress: (progress) => {
      // An embedded server's first start would bury its banner under a line for each migration.
      if (!settings.embedded || progress.seconds > 0) logMigration(log, progress);
      // A liveness probe must not kill a long migration. If the port is taken, the start says so once it has ended.
      if (progress.seconds > 0) waiting.open().catch(() => undefined);
    },
  });
  let app: NestFastifyApplication | undefined;
  const close = async (): Promise<void> => {
    if (app) {
      // Requests under way still need the database, so they end before Nest shuts the modules down.
      const scheduler = settings.roles.includes('dispatch') ? app.get(SchedulerModule) : null;
      const intake = settings.roles.includes('ingest') ? app.get(KafkaIntake) : null;
      await Promise.all([closeHttp(app), intake?.onModuleDestroy(), scheduler?.onModuleDestroy()]);
      await app.close();
    }
    await store.close();
  };
  try {
    const module = AppModule.of(settings.roles, settings, log, store.dataSource);
    const adapter = createHttpAdapter({ publicPath: settings.publicPath });
    app = await NestFactory.create<NestFastifyApplication>(module, adapter, nestOptions(log));
    configureHttp(app, { account_id: ACCOUNT_ID });
    app.useGlobalFilters(new ArchivedFilter(app.get(Database), log));
    // The last guard, so that a call which another one refuses never waits for a turn.
    app.useGlobalGuards(new TurnsGuard(app.getHttpAdapter().getInstance(), log));
    if (settings.roles.includes('api')) {
      serveOpenApi(app, settings.publicPath);
      serveDashboard(app, settings);
    }
    await app.init();
    await waiting.close();
    const metrics_url = await metricsServer?.serve(app.get(Metrics));
    await app.listen(waiting.port, settings.host).catch(cannotListen('PORT'));
    const url = urlOf(settings.host, portOf(app.getHttpServer()));
    log.info(
      { url, metrics_url, roles: settings.roles, version: VERSION, migrated: store.migrated.length },
      'listening',
    );
    return {
      url,
      close: async () => {
        await Promise.all([metricsServer?.close(), close()]);
      },
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Waits for as long as the database is away or cannot take writes, and answers health checks meanwhile. */
export async function startServer(settings: Settings, log: Log = new Log(settings.logLevel)): Promise<RunningServer> {
  checkAlertUrl(settings);
  warnOfDatabaseUrl(settings, log);
  const metricsServer = settings.metricsPort === null ? null : new MetricsServer(settings.host, settings.metricsPort);
  const waiting = new WaitingServer(settings, log, metricsServer);
  const attempt = (): Promise<RunningServer> => start(settings, log, waiting, metricsServer);
  const options = { patienceMs: Infinity, onWait: () => waiting.open() };
  try {
    return await (settings.embedded ? attempt() : waitForDatabase(attempt, log, options));
  } catch (error) {
    await waiting.close();
    await metricsServer?.close();
    throw error;
  }
}
