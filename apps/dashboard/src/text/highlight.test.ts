import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { highlight } from './highlight.js';

describe('highlight', () => {
  it('neither loses nor adds a character', () => {
    const sources = fc.oneof(fc.json(), fc.string({ unit: 'binary' }));
    fc.assert(
      fc.property(sources, fc.constantFrom('json', 'script'), (source, syntax) => {
        expect(
          highlight(source, syntax)
            .map(({ text }) => text)
            .join(''),
        ).toBe(source);
      }),
      { seed: 1 },
    );
  });

  it('tells a key from a string that holds a quote and a colon', () => {
    expect(highlight('{"a": "b\\": 1", "c": -1.5e+21}', 'json').filter(({ kind }) => kind)).toEqual([
      { text: '"a"', kind: 'key' },
      { text: '"b\\": 1"', kind: 'string' },
      { text: '"c"', kind: 'key' },
      { text: '-1.5e+21', kind: 'literal' },
    ]);
  });
});
