import { SQSClient } from '@aws-sdk/client-sqs';
import { Child, freePort, onCleanUp, programPath } from '../harness/index.js';

export const MOTO_KEYS = { region: 'eu-west-1', access_key_id: 'test-key', secret_access_key: 'test-secret' };

/** Moto's SQS on loopback, stopped at clean-up. Guard the test with `lacks('moto_server')`. */
export async function startMoto(): Promise<SQSClient> {
  const port = await freePort();
  const child = new Child(programPath('moto_server'), ['-H', '127.0.0.1', '-p', String(port)]);
  await child.waitForOutput(/Running on/);
  const client = new SQSClient({
    endpoint: `http://127.0.0.1:${port}`,
    region: MOTO_KEYS.region,
    credentials: { accessKeyId: MOTO_KEYS.access_key_id, secretAccessKey: MOTO_KEYS.secret_access_key },
  });
  onCleanUp(() => client.destroy());
  return client;
}
