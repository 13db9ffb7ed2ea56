// `npm run services`: a Postgres and a Kafka for development. Their data goes when they stop.
import { randomBytes } from 'node:crypto';
import { BUILT_IN_TYPES } from '#event-types/pure';
import { cleanUp, createDatabase, createTopic, startKafka, startPostgres } from './index.js';

const interrupted = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));

try {
  const [postgres, kafka] = await Promise.all([startPostgres(), startKafka()]);
  const database = await createDatabase(postgres.url);
  for (const name of BUILT_IN_TYPES) await createTopic({ name, brokers: kafka.brokers });
  console.log(`# Postgres and Kafka are running. Ctrl-C stops them and deletes their data.

# For npm start
export DATABASE_URL=${database.url}
export KAFKA_BROKERS=${kafka.brokers}
export ADMIN_API_KEY=${randomBytes(24).toString('hex')}
export ENCRYPTION_KEY=${randomBytes(32).toString('base64')}
export AUDIT_SIGNING_KEY=${randomBytes(32).toString('base64')}
export HOST=127.0.0.1 ALLOWED_NETWORKS=127.0.0.0/8

# For npm test
export TEST_DATABASE_URL=${postgres.url}
export TEST_KAFKA_BROKERS=${kafka.brokers}`);
  await interrupted;
} finally {
  await cleanUp();
}
