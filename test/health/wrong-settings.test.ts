import { describe, expect, test } from 'vitest';
import { createDatabase, runCli, TEST_ENV, type Env } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { refusingUrl } from '../harness/receiver.js';

async function refusal(env: Env): Promise<string> {
  const { url } = await createDatabase();
  const { code, stdout, stderr } = await runCli(['serve'], { env: { ...TEST_ENV, DATABASE_URL: url, ...env } });
  expect({ code, stdout, lines: stderr.trimEnd().split('\n').length }, stderr).toEqual({
    code: 1,
    stdout: '',
    lines: 1,
  });
  return stderr;
}

describe.skipIf(lacks('postgres'))('a wrong setting stops the start with one line', () => {
  test('that names the variable and what it must be', async () => {
    expect(await refusal({ ENDPOINT_DISABLE_AFTER: '3' })).toMatch(
      /ENDPOINT_DISABLE_AFTER must be "never" or a duration/,
    );
  });

  test('that does not quote a secret', async () => {
    const line = await refusal({ ALERT_WEBHOOK_URL: await refusingUrl(), ALERT_WEBHOOK_SECRET: 'too-short' });
    expect(line).toContain('ALERT_WEBHOOK_SECRET must be 16 to 256');
    expect(line).not.toContain('too-short');
  });

  test('when the address guard would refuse every alert', async () => {
    const alerts = { ALERT_WEBHOOK_URL: await refusingUrl(), ALERT_WEBHOOK_SECRET: 'long-enough-to-be-a-secret' };
    expect(await refusal({ ...alerts, ALLOWED_NETWORKS: undefined })).toMatch(
      /ALERT_WEBHOOK_URL must .* ALLOWED_NETWORKS/,
    );
  });
});
