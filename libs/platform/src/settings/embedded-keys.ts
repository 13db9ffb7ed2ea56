import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorMessage, SettingError } from '../errors.js';
import { readEnvFile } from './env-file.js';

/** The keys of an embedded installation, made at its first start, as the variables that they stand in for. */
export function embeddedKeys(dataDir: string): NodeJS.Dict<string> {
  const file = join(dataDir, 'keys.env');
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    if (!existsSync(file)) {
      const lines = [
        `ADMIN_API_KEY=pdfr_${randomBytes(24).toString('hex')}`,
        `ENCRYPTION_KEY=${randomBytes(32).toString('base64')}`,
        `AUDIT_SIGNING_KEY=${randomBytes(32).toString('base64')}`,
      ];
      writeFileSync(file, `${lines.join('\n')}\n`, { mode: 0o600, flag: 'wx', flush: true });
    }
    return readEnvFile(file);
  } catch (cause) {
    if (cause instanceof SettingError) throw cause;
    throw new SettingError(`DATA_DIR must be a directory that can be written: ${errorMessage(cause)}`, { cause });
  }
}
