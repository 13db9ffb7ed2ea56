import { once } from 'node:events';
import type { Server } from 'node:http';
import { isIPv6 } from 'node:net';
import { errorMessage, SettingError } from '#platform';

/** For the `catch` of a listen on the port that this variable sets. */
export function cannotListen(variable: 'PORT' | 'METRICS_PORT'): (cause: unknown) => never {
  return (cause) => {
    const message = `${variable} and HOST must give a free address of this machine: ${errorMessage(cause)}`;
    throw new SettingError(message, { cause });
  };
}

export function portOf(server: Pick<Server, 'address'>): number {
  const address = server.address();
  return typeof address === 'object' && address ? address.port : 0;
}

export function urlOf(host: string, port: number): string {
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : isIPv6(host) ? `[${host}]` : host;
  return `http://${name}:${port}`;
}

/** Cuts its connections too, whatever they are doing. */
export async function closeAtOnce(server: Server): Promise<void> {
  const closed = once(server.close(), 'close');
  server.closeAllConnections();
  await closed;
}
