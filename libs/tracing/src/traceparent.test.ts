import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readTraceparent, traceIdOf } from './traceparent.js';

const TRACE = '12'.repeat(16);
const SPAN = 'ab'.repeat(8);
const VALID = `00-${TRACE}-${SPAN}-01`;

it.each([VALID, ` ${VALID}\t`, `01-${TRACE}-${SPAN}-01`, `cc-${TRACE}-${SPAN}-01-more`])('reads %j', (text) => {
  expect(readTraceparent(text)).toBe(VALID);
  expect(traceIdOf(readTraceparent(text))).toBe(TRACE);
});

it.each([
  undefined,
  '',
  `${VALID}-more`,
  `ff-${TRACE}-${SPAN}-01`,
  `00-${'0'.repeat(32)}-${SPAN}-01`,
  `00-${TRACE}-${'0'.repeat(16)}-01`,
  VALID.toUpperCase(),
  `${VALID}, ${VALID}`,
])('finds no trace in %j', (text) => {
  expect(readTraceparent(text)).toBeUndefined();
});

it('lets nothing but hex digits and hyphens through to a header line', () => {
  const text = fc.string({ unit: 'binary' }).map((rest) => `01-${TRACE}-${SPAN}-01-${rest}`);
  fc.assert(
    fc.property(text, (given) => [undefined, VALID].includes(readTraceparent(given))),
    { seed: 1 },
  );
});
