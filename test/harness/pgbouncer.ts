import { chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child } from './child.js';
import { temporaryFolder } from './cleanup.js';
import { sql } from './database.js';
import { freePort } from './free-port.js';
import { programPath, unprivilegedUser } from './programs.js';

/** Puts PgBouncer in front of a database, in transaction mode with three connections used in turn. Gives the new URL. */
export async function startPgBouncer(databaseUrl: string): Promise<string> {
  const [url, port, folder] = [new URL(databaseUrl), await freePort(), temporaryFolder('pooler')];
  const configuration = `[databases]
* = host=${url.hostname} port=${url.port} user=${url.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
`;
  writeFileSync(join(folder, 'pgbouncer.ini'), configuration);
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  url.port = String(port);
  const pooler = new Child(programPath('pgbouncer'), ['pgbouncer.ini'], { ...user, cwd: folder });
  await pooler.waitUntil('accept connections', () => sql(url.href, 'SELECT 1'));
  return url.href;
}
