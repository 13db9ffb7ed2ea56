import { Socket } from 'node:net';
import type pg from 'pg';
import { DataSource, type DataSourceOptions } from 'typeorm';
import { errorMessage, SettingError } from '../errors.js';
import type { Log } from '../log.js';
import type { Settings } from '../settings/settings.js';
import { DatabaseConnection, type DatabaseConnectionConfig } from './connection.js';
import { isOutage, postgresError, unavailable } from './sql-errors.js';

export type Schema = Pick<DataSourceOptions, 'entities' | 'migrations'>;

const CONNECT_DEADLINE_MS = 5000;
/** Longer than the server's own `statement_timeout`: this one is for a link that has gone silent. */
const QUERY_DEADLINE_MS = 12_000;
const KEEP_ALIVE_AFTER_MS = 10_000;
/** As libpq's `prefer`, which checks no certificate. */
const TLS_IF_OFFERED = { ssl: { rejectUnauthorized: false }, tlsIfOffered: true };
/** pg_hba.conf has no line for this kind of connection. */
const NOT_ADMITTED = '28000';

export interface Postgres {
  /** Without `deadlines` a statement may take as long as it needs, as a migration must. */
  connect: (options: { deadlines: boolean }) => Promise<DataSource>;
  close: () => Promise<void>;
}

/** Throws an UnavailableError for what may pass, and a SettingError for a wrong password, name or certificate. */
async function initialise(options: DataSourceOptions): Promise<DataSource> {
  try {
    return await new DataSource(options).initialize();
  } catch (cause) {
    if (cause instanceof SettingError) throw cause;
    if (isOutage(cause)) throw unavailable(cause);
    throw new SettingError(`DATABASE_URL must lead to a working Postgres: ${errorMessage(cause)}`, { cause });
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
  const address = settings.database;
  const pool = (deadlines: boolean, tryTls: boolean): pg.PoolConfig & DatabaseConnectionConfig =>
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
          connectionString: address?.connectionString,
          ...(address?.tlsIfOffered && (tryTls ? TLS_IF_OFFERED : { ssl: false })),
          enableChannelBinding: address?.channelBinding,
          max: settings.databasePoolSize,
          idleTimeoutMillis: 60_000,
          keepAlive: true,
          keepAliveInitialDelayMillis: KEEP_ALIVE_AFTER_MS,
          connectionTimeoutMillis: address?.connectTimeoutMs ?? CONNECT_DEADLINE_MS,
          queryDeadlineMs: deadlines ? QUERY_DEADLINE_MS : undefined,
        };
  const connect = (deadlines: boolean, tryTls: boolean): Promise<DataSource> =>
    initialise({
      type: 'postgres',
      ...schema,
      applicationName: 'pdfrelay-webhooks',
      installExtensions: false,
      poolErrorHandler: (error) => log.warn({ cause: errorMessage(error) }, 'an idle database connection broke'),
      extra: {
        ...pool(deadlines, tryTls),
        pipeline: true,
        Client: DatabaseConnection,
        onConnect: (connection: DatabaseConnection) => connection.setUp(settings),
      },
    });
  return {
    connect: ({ deadlines }) =>
      connect(deadlines, true).catch((error: Error) => {
        // A server may offer TLS and admit this user only without it. libpq tries again too.
        if (!address?.tlsIfOffered || postgresError(error.cause)?.code !== NOT_ADMITTED) throw error;
        return connect(deadlines, false).catch(() => Promise.reject(error));
      }),
    close: async () => {
      // Closing a connection waits for the server's reply. On a dead link none comes, and the process would stay alive.
      for (const socket of sockets) socket.destroy();
      await embedded?.close();
    },
  };
}
