import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { runCli, startServer, temporaryFolder, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

/** As Windows's Notepad saves it. */
function savedFile(value: string): string {
  const path = join(temporaryFolder('secret'), 'value');
  writeFileSync(path, `\ufeff${value}\r\n`);
  return path;
}

describe.skipIf(lacks('postgres'))('commands, with secrets in files,', () => {
  let server: Server;
  beforeAll(async () => {
    server = await startServer();
  });

  it('take the API key from a file, unless --key gives one, and refuse it beside the variable', async () => {
    const list = (env: object, ...flags: string[]) =>
      runCli(['accounts', 'list', ...flags], { env: { PDFRELAY_URL: server.url, ...env } });
    const PDFRELAY_API_KEY_FILE = savedFile(server.adminKey);

    const [fromFile, fromFlag, fromBoth] = await Promise.all([
      list({ PDFRELAY_API_KEY_FILE }),
      list({ PDFRELAY_API_KEY_FILE: savedFile('a-wrong-key') }, '--key', server.adminKey),
      list({ PDFRELAY_API_KEY_FILE, PDFRELAY_API_KEY: server.adminKey }),
    ]);

    expect([fromFile.code, fromFlag.code]).toEqual([0, 0]);
    expect(fromBoth).toMatchObject({ code: 1, stderr: expect.stringContaining('PDFRELAY_API_KEY_FILE are both set') });
  });

  it('open the database that DATABASE_URL_FILE names', async () => {
    const env = { ...server.env, DATABASE_URL: undefined, DATABASE_URL_FILE: savedFile(server.env.DATABASE_URL!) };

    expect(await runCli(['audit', 'verify'], { env })).toMatchObject({ code: 0 });
  });

  it.each([
    ['PGPASSWORD_FILE', ['migrate']],
    ['PDFRELAY_WEBHOOK_SECRET_FILE', ['listen', '--port', '0']],
  ])('read %s, and say so when it is empty', async (name, args) => {
    const exit = await runCli(args, { env: { ...server.env, [name]: savedFile('') } });

    expect(exit).toMatchObject({ code: 1, stderr: `error: ${name} names a file that is empty\n` });
  });
});
