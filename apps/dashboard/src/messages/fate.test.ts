import type { DeliveryStatus } from '#client/rest';
import { describe, expect, it } from 'vitest';
import { fateOf } from './fate.js';

const to = (endpoint_id: string, status: DeliveryStatus) => ({ id: 'dlv', endpoint_id, status });

describe('what became of a message', () => {
  it.each([
    ['skipped', []],
    ['failed', [to('a', 'failed'), to('b', 'retrying')]],
    ['succeeded', [to('a', 'failed'), to('a', 'succeeded'), to('a', 'failed')]],
    ['partly-failed', [to('a', 'failed'), to('b', 'succeeded')]],
    ['retrying', [to('a', 'succeeded'), to('b', 'retrying')]],
    ['pending', [to('a', 'cancelled'), to('a', 'pending')]],
    ['cancelled', [to('a', 'cancelled')]],
  ])('is %s', (fate, deliveries) => {
    expect(fateOf(deliveries)).toBe(fate);
  });
});
