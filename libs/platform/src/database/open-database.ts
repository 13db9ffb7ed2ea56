import { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { DataSource, type DataSourceOptions } from 'typeorm';
import { errorMessage, SettingError } from '../errors.js';
import type { Log } from '../log.js';
import type { Settings } from '../settings/settings.js';
import { isServerTrouble } from './sql-errors.js';

export type Schema = Pick<DataSourceOptions, 'entities' | 'migrations'>;

const CONNECT_DEADLINE_MS = 5000;
/** Longer than the server's own `statement_timeout`: this one is for a link that has gone silent. */
const QUERY_DEADLINE_MS = 12_000;
const START_PATIENCE_MS = 30_000;

/**
 * Between the pool handing a client over and TypeORM taking it, nobody listens for its errors, and one would end the
 * process. The client's next query reports the broken connection.
 */
class ListenedClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on('error', () => undefined);
  }
}

export interface Postgres {
  /** Without `deadlines` a statement may take as long as it needs, as a migration must. */
  connect: (options: { deadlines: boolean }) => Promise<DataSource>;
  close: () => Promise<void>;
}

/** A server that is starting or not yet reachable, as opposed to a wrong password, name or certificate. */
function mayComeUp(error: unknown): boolean {
  return isServerTrouble(error) || /ECONNRE|ETIMEDOUT|EAI_AGAIN|UNREACH|terminated|timeout/.test(errorMessage(error));
}

async function initialise(options: DataSourceOptions, log: Log): Promise<DataSource> {
  const giveUpAt = performance.now() + START_PATIENCE_MS;
  for (;;) {
    try {
      return await new DataSource(options).initialize();
    } catch (cause) {
      if (!mayComeUp(cause) || performance.now() > giveUpAt) {
        throw new SettingError(`DATABASE_URL must lead to a working Postgres: ${errorMessage(cause)}`, { cause });
      }
      log.warn({ cause: errorMessage(cause) }, 'waiting for the database at DATABASE_URL');
      await sleep(1000);
    }
  }
}

export async function openPostgres(settings: Settings, schema: Schema, log: Log): Promise<Postgres> {
  const embedded = settings.embedded ? await (await import('./embedded.js')).openEmbedded(settings.dataDir) : null;
  const sockets = new Set<Socket>();
  const newSocket = (): Socket => {
    const socket = new Socket();
    sockets.add(socket.once('close', () => sockets.delete(socket)));
    return socket;
  };
  const pool = (deadlines: boolean): pg.PoolConfig =>
    embedded
      ? {
          stream: embedded.connect,
          user: 'postgres',
          ssl: false,
          max: 1,
          idleTimeoutMillis: 0,
          connectionTimeoutMillis: 30_000,
        }
      : {
          stream: newSocket,
          connectionString: settings.databaseUrl ?? undefined,
          max: settings.databasePoolSize,
          idleTimeoutMillis: 60_000,
          keepAlive: true,
          connectionTimeoutMillis: CONNECT_DEADLINE_MS,
          query_timeout: deadlines ? QUERY_DEADLINE_MS : undefined,
        };
  return {
    connect: ({ deadlines }) =>
      initialise(
        {
          type: 'postgres',
          ...schema,
          applicationName: 'pdfrelay-webhooks',
          installExtensions: false,
          poolErrorHandler: (error) => log.warn({ cause: errorMessage(error) }, 'an idle database connection broke'),
          extra: { ...pool(deadlines), pipeline: true, Client: ListenedClient },
        },
        log,
      ),
    close: async () => {
      // A goodbye on a silent link is never answered, and its socket would keep the process alive.
      for (const socket of sockets) socket.destroy();
      await embedded?.close();
    },
  };
}
