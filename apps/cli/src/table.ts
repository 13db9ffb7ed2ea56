import { printable, styled } from './terminal.js';

export type Cell = string | number | null | undefined;

/** Rows in aligned columns, with "-" for an empty cell. Every cell is made printable. */
export function table(headings: readonly string[] | null, rows: readonly (readonly Cell[])[]): string {
  const texts = [...(headings ? [headings] : []), ...rows].map((row) =>
    row.map((cell) => printable(String(cell ?? '-'))),
  );
  const widths: number[] = [];
  for (const row of texts) row.forEach((text, column) => (widths[column] = Math.max(widths[column] ?? 0, text.length)));

  const lines = texts.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return lines.map((line, index) => (headings && index === 0 ? styled('bold', line) : line)).join('\n');
}
