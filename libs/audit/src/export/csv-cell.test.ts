import { describe, expect, it } from 'vitest';
import { textCell } from './csv-cell.js';

describe('a cell of text in a CSV export', () => {
  it.each([
    ['job_abc', 'job_abc'],
    ['é😀', 'é😀'],
    ['12345', '12345'],
    ['550e8400-e29b-41d4-a716-446655440000', '550e8400-e29b-41d4-a716-446655440000'],
    ['a,b "c"\nd', '"a,b ""c""\nd"'],
    [null, ''],
  ])('keeps %j as it is, quoted where CSV needs it', (text, cell) => expect(textCell(text)).toBe(cell));

  it.each([
    ['=1+1', "'=1+1"],
    ['+1', "'+1"],
    ['-A1', "'-A1"],
    ['@SUM(A1)', "'@SUM(A1)"],
    ['  =1', `"'  =1"`],
    ['＝1', "'＝1"],
    ['a;=1', `"a;'=1"`],
  ])('keeps %j from running as a formula', (text, cell) => expect(textCell(text)).toBe(cell));

  it.each(['00123', '1E5', '1.10', '2025-01-15', '12345678901234567890'])(
    'keeps %j from being read as a number',
    (text) => expect(textCell(text)).toBe(`'${text}`),
  );
});
