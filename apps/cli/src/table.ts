import { indented, printable, styled } from './terminal.js';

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

/** A label and its value on each line. Those with no value are left out. */
export function facts(rows: readonly (readonly [label: string, value: Cell])[]): string {
  return table(
    null,
    rows.filter(([, value]) => value !== null && value !== undefined),
  );
}

export function section(title: string, text: string): string {
  return `${styled('bold', title)}\n${indented(text)}`;
}

/** A time of the API, cut to seconds. */
export function shortTime<Absent extends null | undefined = never>(time: string | Absent): string | Absent {
  return typeof time === 'string' ? time.replace(/\.\d+Z$/, 'Z') : time;
}
