// A spreadsheet runs a cell that begins like this. Where the list separator is a semicolon, a cell can begin after one.
const FORMULA = /(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;
const NUMBER_OR_DATE = /^\s*\.?\d[\d\s.,:/%eE+-]*$/;
/** Longer ones are shown in scientific notation, and beyond 15 digits rounded. */
const SHORT_INTEGER = /^(0|[1-9]\d{0,10})$/;

/** Text that a spreadsheet would run, or read as a number or date and so change, gets an apostrophe before it. */
export function textCell(text: string | null | undefined): string {
  if (!text) return '';
  const changed = NUMBER_OR_DATE.test(text) && !SHORT_INTEGER.test(text);
  const inert = changed ? `'${text}` : text.replace(FORMULA, "$1'");
  return /[",;\s]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
