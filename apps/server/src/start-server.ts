import { isIPv6 } from 'node:net';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { KafkaIntake } from '#kafka';
import { configureHttp, createHttpAdapter, errorMessage, Log, SettingError, VERSION, type Settings } from '#platform';
import { checkAlertUrl, SchedulerModule } from '#scheduler';
import { AppModule } from './app.module.js';
import { serveDashboard } from './dashboard.js';
import { nestOptions } from './nest-options.js';
import { openStore } from './open-store.js';
import { serveOpenApi } from './openapi/document.js';

/** How long requests under way get at a stop: longer than the database's deadlines. */
const REQUEST_GRACE_MS = 15_000;

export interface RunningServer {
  url: string;
  /** Stops intake and claiming, lets what is in flight end, saves it, and closes the database. */
  close: () => Promise<void>;
}

async function listen(app: NestFastifyApplication, { host, port }: Settings): Promise<string> {
  await app.listen(port, host).catch((cause: unknown) => {
    throw new SettingError(`PORT and HOST must give a free address of this machine: ${errorMessage(cause)}`, { cause });
  });
  const address = app.getHttpServer().address();
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : isIPv6(host) ? `[${host}]` : host;
  return `http://${name}:${typeof address === 'object' && address ? address.port : port}`;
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

export async function startServer(settings: Settings): Promise<RunningServer> {
  checkAlertUrl(settings);
  const log = new Log(settings.logLevel);
  const store = await openStore(settings, log);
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
    app = await NestFactory.create<NestFastifyApplication>(module, createHttpAdapter(), nestOptions(log));
    configureHttp(app);
    if (settings.roles.includes('api')) {
      serveOpenApi(app);
      serveDashboard(app, settings);
    }
    await app.init();
    const url = await listen(app, settings);
    settings.publicUrl ||= url;
    log.info({ url, roles: settings.roles, version: VERSION, migrated: store.migrated.length }, 'listening');
    return { url, close };
  } catch (error) {
    await close();
    throw error;
  }
}
