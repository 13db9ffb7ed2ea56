import { describe, expect, it } from 'vitest';
import { correctionProblem, decode, indented } from './record-text.js';

describe('the text of a rejected record', () => {
  it('is decoded as UTF-8, without its BOM', () => {
    expect(decode(Buffer.from('\uFEFF{"a":"é"}').toString('base64'))).toBe('{"a":"é"}');
  });

  it('is indented, with the spaces inside its strings kept', () => {
    expect(indented('{"a": "b  c"}\r\n')).toBe('{\n  "a": "b  c"\n}');
  });

  it.each(['{"n":9007199254740993}', '{"n":1e999}', '{"a":1,"a":2}', '{"cut":"sho'])('stays as it is: %s', (text) => {
    expect(indented(text)).toBe(text);
  });

  it.each([
    ['\uFEFF{"a": 1}\r\n\r\n', undefined],
    ['[{}]', expect.stringContaining('one JSON object')],
    ['null', expect.stringContaining('one JSON object')],
    ['{}, "more": {}', expect.stringContaining('not valid JSON')],
  ])('is judged as a correction: %j', (text, problem) => {
    expect(correctionProblem(text)).toEqual(problem);
  });
});
