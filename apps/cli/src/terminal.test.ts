import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { table } from './table.js';
import { printable, printableJson } from './terminal.js';

const CONTROLS = ['\x1b', '\x9b', '\x7f', '\r', '\b', '\u202e', '\u2028'];
const text = fc.string({ unit: fc.constantFrom(...CONTROLS, '\n', '\\', '"', 'a', 'é', '😀') });

describe('text for a terminal', () => {
  it('shows an escape sequence instead of sending it, and leaves other text alone', () => {
    expect(printable('\x1b[2Jé😀\n')).toBe('\\u001b[2Jé😀\\n');
  });

  it('prints JSON that holds no control character and parses to the same value', () => {
    fc.assert(
      fc.property(fc.dictionary(text, text), (value) => {
        const printed = printableJson(value, 2);
        expect(CONTROLS.filter((control) => printed.includes(control))).toEqual([]);
        expect(JSON.parse(printed)).toEqual(value);
      }),
      { seed: 1 },
    );
  });

  it('aligns a table, one line a row', () => {
    expect(
      table(
        ['A', 'B'],
        [
          ['one\ntwo', 1],
          [null, 0],
        ],
      ).split('\n'),
    ).toEqual(['A         B', 'one\\ntwo  1', '-         0']);
  });
});
