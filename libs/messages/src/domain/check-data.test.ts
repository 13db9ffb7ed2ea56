import fc from 'fast-check';
import { expect, it } from 'vitest';
import { describeFieldErrors } from '#platform/pure';
import { describeDataFault, findDataFault, lastingReason } from './check-data.js';

it('leaves no key of data in a lasting reason, and all of the other faults', () => {
  const key = fc.oneof(fc.string({ unit: 'binary' }), fc.string(), fc.constant('"]: is beyond '));
  const other = { field: 'data.job_id', message: 'must be a string' };
  fc.assert(
    fc.property(key, key, (outer, inner) => {
      const fault = describeDataFault(findDataFault({ [outer]: [{ [inner]: 1e99 }] })!);
      expect(lastingReason(describeFieldErrors([other, fault]))).toBe(
        describeFieldErrors([other, { ...fault, field: 'a number in data' }]),
      );
    }),
    { seed: 22, numRuns: 300 },
  );
});
