import fc from 'fast-check';
import { expect, it } from 'vitest';
import { RateGates } from './rate-gates.js';

const perSecond = fc.integer({ min: 1, max: 200 });

it('lets through no more in any second than the limit and its tolerance, however requests bunch', () => {
  const gaps = fc.array(fc.oneof(fc.constant(0), fc.nat(30)), { minLength: 300, maxLength: 400 });
  const property = fc.property(perSecond, gaps, (limit, gaps) => {
    const gates = new RateGates();
    let now = 0;
    const left = gaps.map((gap) => (now += gap)).filter((at) => gates.admits({ key: 'lane', perSecond: limit }, at));
    const busiest = Math.max(...left.map((from) => left.filter((at) => at >= from && at < from + 1000).length));
    expect(busiest).toBeLessThanOrEqual(Math.ceil(limit * 1.05));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it('turns away none that keep to their booked times, give or take a late timer', () => {
  const property = fc.property(perSecond, fc.array(fc.nat(49)), (limit, delays) => {
    const gates = new RateGates();
    const times = delays.map((delay, i) => (i * 1000) / limit + delay).sort((a, b) => a - b);
    expect(times.filter((at) => !gates.admits({ key: 'lane', perSecond: limit }, at))).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
