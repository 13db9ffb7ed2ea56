import { once } from 'node:events';
import { realpathSync, rmSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { SettingError } from '../errors.js';
import { uuidOf } from '../ids.js';

/** Linux and Windows forget such a name when its process dies. Elsewhere it is a file that stays behind. */
function lockAddress(directory: string): string {
  const name = `pdfrelay-webhooks-${uuidOf(realpathSync(directory))}`;
  if (process.platform === 'linux') return `\0${name}`;
  return process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : `/tmp/${name}.sock`;
}

async function answers(address: string): Promise<boolean> {
  const socket = connect(address);
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/** The lock is a listening socket, which even a killed process gives up. Close it to unlock. */
export async function lockDirectory(directory: string): Promise<Server> {
  const address = lockAddress(directory);
  if (address.startsWith('/') && !(await answers(address))) rmSync(address, { force: true });
  const lock = createServer((socket) => socket.destroy()).unref();
  try {
    await once(lock.listen(address), 'listening');
    return lock;
  } catch (cause) {
    throw new SettingError(
      `DATA_DIR ${directory} is in use by another pdfrelay-webhooks process: stop that one, or choose another DATA_DIR`,
      { cause },
    );
  }
}
