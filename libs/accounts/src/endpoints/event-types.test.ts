import { expect, test } from 'vitest';
import { loadSettings } from '#platform';
import { EVENT_TYPES } from './event-types.js';

test('by default, one Kafka topic is read for each event type', () => {
  const secret = Buffer.alloc(32, 7).toString('base64');
  const { kafka } = loadSettings({
    DATABASE_URL: 'postgres://',
    ENCRYPTION_KEY: secret,
    AUDIT_SIGNING_KEY: secret,
    ADMIN_API_KEY: secret,
    KAFKA_BROKERS: '127.0.0.1:9092',
  });

  expect(kafka?.topics).toEqual(EVENT_TYPES);
});
