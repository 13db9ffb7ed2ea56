import { expect, it } from 'vitest';
import type { LaneRoute } from '#deliveries';
import type { Cipher } from '#platform';
import { Lane, newTargetCache } from './lane.js';

it('holds no more memory than the bytes of its sealed values', () => {
  const route = { accountId: 'a', secret: Buffer.from('secret'), url: Buffer.from('url'), tls: null } as LaneRoute;

  const kept = new Lane(route, {} as Cipher, newTargetCache()).route;

  expect(kept).toEqual(route);
  expect([kept.secret.buffer.byteLength, kept.url?.buffer.byteLength]).toEqual([6, 3]);
});
