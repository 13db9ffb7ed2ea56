import { expect, it } from 'vitest';
import { NextTurns } from './next-turns.js';

it('gives back every slot when a line has two fronts, as after a failover that undid the lease of one', () => {
  const front = { accountId: 'a', endpointId: `ep_${'0'.repeat(32)}` };
  let reserved = 0;
  const reserve = (route) => {
    reserved++;
    return { route, release: () => reserved-- };
  };
  const turns = new NextTurns([front, front], reserve, 1000);

  turns.save({ query: async () => [], send() {}, locking() {} }, []);
  expect(reserved).toBeGreaterThan(0);
  turns.releaseRest();

  expect(reserved).toBe(0);
});
