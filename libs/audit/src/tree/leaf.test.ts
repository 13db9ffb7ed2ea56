import fc from 'fast-check';
import { expect, it } from 'vitest';
import { eventOfLeaf, leafOf } from './leaf.js';

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(',"data":', '"},"data":{', '\\'));

it('reads every event back from its leaf, with its data byte for byte', () => {
  const event = fc.record(
    {
      position: fc.integer({ min: 1 }),
      stream: text,
      version: fc.integer({ min: 1 }),
      type: text,
      accountId: fc.option(text),
      occurredAt: fc.date({ min: new Date(0), max: new Date('9999-01-01'), noInvalidDate: true }),
      actor: text,
      dataText: fc.dictionary(text, text).map((data) => JSON.stringify({ data, ...data }, null, 1)),
    },
    { noNullPrototype: true },
  );

  fc.assert(
    fc.property(event, (stored) => void expect(eventOfLeaf(leafOf(stored))).toEqual(stored)),
    { seed: 1 },
  );
});
