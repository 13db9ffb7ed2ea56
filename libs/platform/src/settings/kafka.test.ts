import { expect, it } from 'vitest';
import { readKafka } from './kafka.js';
import { Variables } from './variables.js';

const read = (env: NodeJS.Dict<string>) => readKafka(new Variables({ KAFKA_BROKERS: 'localhost:1', ...env }));

it.each(['kafka.test:9092', 'localhost:1,192.0.2.1:9092', '127.0.0.1.test:9092', 'localhost.test:9092'])(
  'the brokers %s need a DATABASE_URL',
  (KAFKA_BROKERS) => {
    expect(() => read({ KAFKA_BROKERS })).toThrow(/^DATABASE_URL is required when KAFKA_BROKERS/);
    expect(read({ KAFKA_BROKERS, DATABASE_URL: 'postgres://' })?.brokers).toEqual(KAFKA_BROKERS.split(','));
  },
);

it('brokers on loopback go with the embedded database', () => {
  expect(read({ KAFKA_BROKERS: 'LocalHost:1, 127.0.0.1:2,127.8.9.1:3' })?.brokers).toHaveLength(3);
});

const password = { KAFKA_SASL_USERNAME: 'user', KAFKA_SASL_PASSWORD: 'secret' };
const oauth = {
  KAFKA_OAUTH_TOKEN_URL: 'https://localhost/token',
  KAFKA_OAUTH_CLIENT_ID: 'user',
  KAFKA_OAUTH_CLIENT_SECRET: 'secret',
};

it.each([
  ['plain', password, true],
  ['oauthbearer', oauth, true],
  ['scram-sha-512', password, false],
])('TLS is the default where the sign-in sends a secret, and can be turned off: %s', (mechanism, login, ssl) => {
  const env = { ...login, KAFKA_SASL_MECHANISM: mechanism };

  expect([read(env)?.ssl, read({ ...env, KAFKA_SSL: 'false' })?.ssl]).toEqual([ssl, false]);
});
