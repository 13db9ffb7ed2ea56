import { S3Client } from '@aws-sdk/client-s3';
import { Child } from './child.js';
import { onCleanUp, temporaryFolder } from './cleanup.js';
import { freePort } from './free-port.js';
import { programPath } from './programs.js';

const CREDENTIALS = { accessKeyId: 'test-user', secretAccessKey: 'test-password' };
const REGION = 'us-east-1';

export interface Minio {
  origin: string;
  client: S3Client;
  /** The AWS SDK's variables. With them it looks for credentials nowhere else. */
  env: Record<string, string>;
}

/** A real S3 server on loopback, stopped at clean-up. Guard the test with `lacks('minio')`. */
export async function startMinio(): Promise<Minio> {
  const folder = temporaryFolder('minio');
  const [address, consoleAddress] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
  const child = new Child(
    programPath('minio'),
    ['server', folder, '--address', address, '--console-address', consoleAddress],
    {
      env: {
        HOME: temporaryFolder('minio-home'),
        MINIO_ROOT_USER: CREDENTIALS.accessKeyId,
        MINIO_ROOT_PASSWORD: CREDENTIALS.secretAccessKey,
        MINIO_BROWSER: 'off',
        // It would ask its makers' server for a newer version.
        MINIO_UPDATE: 'off',
      },
    },
  );
  const origin = `http://${address}`;
  await child.waitUntil('be ready', async () => (await fetch(`${origin}/minio/health/cluster`)).ok);
  const client = new S3Client({ endpoint: origin, region: REGION, credentials: CREDENTIALS, forcePathStyle: true });
  onCleanUp(() => client.destroy());
  const env = {
    AWS_ENDPOINT_URL: origin,
    AWS_REGION: REGION,
    AWS_ACCESS_KEY_ID: CREDENTIALS.accessKeyId,
    AWS_SECRET_ACCESS_KEY: CREDENTIALS.secretAccessKey,
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  return { origin, client, env };
}
