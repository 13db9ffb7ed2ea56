import fc from 'fast-check';
import { expect, it } from 'vitest';
import { axisTop } from './scale.js';

it('an axis holds its tallest bar, has a whole number half way up, and is at least half used', () => {
  fc.assert(
    fc.property(fc.oneof(fc.nat(200), fc.nat()), (max) => {
      const top = axisTop(max);
      expect(top).toBeGreaterThanOrEqual(max);
      expect(top % 2).toBe(0);
      expect(top).toBeLessThanOrEqual(2 * Math.max(max, 1));
    }),
    { seed: 1 },
  );
});
