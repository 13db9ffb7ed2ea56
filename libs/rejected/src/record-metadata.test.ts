import { expect, it } from 'vitest';
import { keepMetadata } from './record-metadata.js';

const header = (name: string, bytes: number) => ({ name, value: Buffer.alloc(bytes) });

it('keeps a key and headers that are just within the limits whole', () => {
  const kept = keepMetadata({ key: Buffer.alloc(1024), headers: [header('a', 8191)], time: new Date(5) });
  expect(kept).toMatchObject({ cutShort: false, time: 5, headers: [{ name: 'a' }] });
  expect(atob(kept.key ?? '')).toHaveLength(1024);
});

it('keeps the start of a long key, and says so', () => {
  const kept = keepMetadata({ key: Buffer.alloc(1025), headers: [], time: null });
  expect(kept.cutShort).toBe(true);
  expect(atob(kept.key ?? '')).toHaveLength(1024);
});

it('leaves out a header that does not fit, and keeps those behind it', () => {
  const kept = keepMetadata({ key: null, headers: [header('a', 1), header('huge', 9000), header('b', 1)], time: null });
  expect(kept).toMatchObject({ cutShort: true, headers: [{ name: 'a' }, { name: 'b' }] });
});

it('keeps no more than 64 headers, however small', () => {
  const kept = keepMetadata({ key: null, headers: Array(1000).fill({ name: '', value: null }), time: null });
  expect(kept.headers).toHaveLength(64);
  expect(kept.cutShort).toBe(true);
});

it('notes whether a header that it left out was an attribute of a CloudEvent', () => {
  const lost = (name: string) => keepMetadata({ key: null, headers: [header(name, 9000)], time: null }).attributesLost;
  expect([lost('ce_webhookurl'), lost('stack_trace')]).toEqual([true, undefined]);
});
