import { appendFileSync } from 'node:fs';
import { relative } from 'node:path';
import { expect } from 'vitest';
import { canStartKafka } from './kafka-jars.js';
import { canStartPostgres } from './postgres.js';
import { findProgram } from './programs.js';
import { canMakeSmallDisk } from './small-disk.js';

const INSTALL_POSTGRES = 'install PostgreSQL (apt install postgresql, or brew install postgresql)';
const INSTALL_KAFKA = 'install Java 17 and Maven (apt install default-jre-headless maven, or brew install maven)';

const SERVICES: Record<string, { present: () => boolean; remedy: string } | undefined> = {
  postgres: { present: () => !!process.env.TEST_DATABASE_URL, remedy: `${INSTALL_POSTGRES}, or set TEST_DATABASE_URL` },
  kafka: { present: () => !!process.env.TEST_KAFKA_BROKERS, remedy: `${INSTALL_KAFKA}, or set TEST_KAFKA_BROKERS` },
  'own-postgres': { present: canStartPostgres, remedy: INSTALL_POSTGRES },
  'own-kafka': { present: canStartKafka, remedy: INSTALL_KAFKA },
  'small-disk': { present: canMakeSmallDisk, remedy: 'run on Linux, with the right to mount a tmpfs' },
  minio: { present: () => !!findProgram('minio'), remedy: "install MinIO's server (conda-forge: minio-server)" },
  moto_server: {
    present: () => !!findProgram('moto_server'),
    remedy: "install Moto (pip install 'moto[sqs]' flask flask-cors)",
  },
  chromium: { present: () => !!findProgram('chromium'), remedy: 'install Chromium or Chrome, or set CHROMIUM_PATH' },
};

/**
 * For `describe.skipIf(lacks('postgres', 'kafka'))`. A need is `postgres` or `kafka` (the shared ones), `own-postgres` or
 * `own-kafka` (the test starts one itself), `small-disk`, `chromium`, or the name of any program. What is left out is listed at the
 * end of the run. With CI set nothing may be left out, and a lack is an error.
 */
export function lacks(...needs: string[]): boolean {
  const missing = needs.filter((need) => !(SERVICES[need]?.present() ?? findProgram(need)));
  const file = relative(process.cwd(), expect.getState().testPath ?? '');
  for (const need of missing) {
    const advice = `${need}: ${SERVICES[need]?.remedy ?? `install ${need} and put it on the PATH`}`;
    if (process.env.CI) throw new Error(`CI is set, so no test may be left out, but this file needs ${advice}`);
    if (process.env.TEST_LEFT_OUT_FILE) appendFileSync(process.env.TEST_LEFT_OUT_FILE, `${advice}\t${file}\n`);
  }
  return missing.length > 0;
}
