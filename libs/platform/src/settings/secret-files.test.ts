import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { loadLibrarySecrets } from './secret-files.js';
import { loadSettings } from './settings.js';

const folder = mkdtempSync(join(tmpdir(), 'pdfrelay-secrets-'));
afterAll(() => rmSync(folder, { recursive: true }));

let files = 0;
function fileWith(content: string | Buffer): string {
  const path = join(folder, `${files++}`);
  writeFileSync(path, content);
  return path;
}

const key = (byte: number): string => Buffer.alloc(32, byte).toString('base64');

/** Settings are only read here: nothing connects to any of these. */
const PLAIN = { KAFKA_BROKERS: 'localhost:1', KAFKA_SASL_MECHANISM: 'plain' };
const SECRETS = {
  DATABASE_URL: 'postgres://user:hunter2@localhost/db',
  ADMIN_API_KEY: 'hunter2-admin',
  ENCRYPTION_KEY: key(1),
  ENCRYPTION_KEY_FALLBACK: key(2),
  AUDIT_SIGNING_KEY: key(3),
  KAFKA_SASL_USERNAME: 'user',
  KAFKA_SASL_PASSWORD: 'hunter2 #"é',
  EGRESS_PROXY: 'http://user:hunter2@localhost:1',
  ALERT_WEBHOOK_URL: 'http://localhost/hunter2',
  ALERT_WEBHOOK_SECRET: 'hunter2-sixteen-characters',
};

describe('secrets in files', () => {
  it.each([
    ['nothing around the value', '', ''],
    ['a final newline', '', '\n'],
    ['a byte order mark and a Windows line end', '\ufeff', '\r\n'],
    ['blank lines and spaces', '\n ', ' \n\n'],
  ])('with %s give the same settings as variables', (_, before, after) => {
    const paths = Object.entries(SECRETS).map(([name, value]) => [`${name}_FILE`, fileWith(before + value + after)]);

    expect(loadSettings({ ...PLAIN, ...Object.fromEntries(paths) })).toEqual(loadSettings({ ...PLAIN, ...SECRETS }));
  });

  it('count an empty variable of either name as unset', () => {
    const env = { ...SECRETS, ADMIN_API_KEY: '', ADMIN_API_KEY_FILE: fileWith('from-a-file'), DATABASE_URL_FILE: '' };

    expect(loadSettings({ ...PLAIN, ...env })).toMatchObject({
      adminApiKey: 'from-a-file',
      database: { connectionString: SECRETS.DATABASE_URL },
    });
  });

  it("win over an embedded installation's generated keys", () => {
    const settings = loadSettings({ DATA_DIR: join(folder, 'data'), ADMIN_API_KEY_FILE: fileWith('from-a-file') });

    expect(settings.adminApiKey).toBe('from-a-file');
  });

  it.each([
    ['are both set', { ADMIN_API_KEY: 'hunter2-admin', ADMIN_API_KEY_FILE: fileWith('hunter2-admin') }],
    ['no such file', { ADMIN_API_KEY_FILE: 'hunter2-admin' }],
    ['directory', { ADMIN_API_KEY_FILE: folder }],
    ['is empty', { ADMIN_API_KEY_FILE: fileWith('\ufeff\r\n') }],
    ['several lines', { ADMIN_API_KEY_FILE: fileWith('hunter2-admin\nhunter2-other\n') }],
    ['save it as UTF-8', { ADMIN_API_KEY_FILE: fileWith(Buffer.from('\ufeffhunter2-admin', 'utf16le')) }],
    ['must be 8 to 256', { ADMIN_API_KEY_FILE: fileWith('hunter2') }],
  ])('stop the start with "%s", naming the variable and not the secret', (cause, env) => {
    const load = () => loadSettings({ ...PLAIN, ...SECRETS, ADMIN_API_KEY: undefined, ...env });

    expect(load).toThrow(new RegExp(`ADMIN_API_KEY_FILE.*${cause}`));
    expect(load).not.toThrow(/hunter2/);
  });

  it('reach the libraries that read the environment themselves', () => {
    const env = { PGPASSWORD_FILE: fileWith('hunter2\n'), AWS_ACCESS_KEY_ID: 'given' };

    loadLibrarySecrets(env);

    expect(env).toEqual({ PGPASSWORD: 'hunter2', AWS_ACCESS_KEY_ID: 'given' });
  });
});
