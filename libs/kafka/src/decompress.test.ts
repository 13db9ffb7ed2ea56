import { compressSync } from 'snappy';
import { expect, it } from 'vitest';
import { DECOMPRESS } from './decompress.js';

// Batches from the Java producer, in every codec, are in test/intake/kafka.test.ts.
it('reads Snappy as librdkafka sends it, in one bare block', () => {
  expect(DECOMPRESS.Snappy(compressSync('job.completed '.repeat(50))).toString()).toBe('job.completed '.repeat(50));
});
