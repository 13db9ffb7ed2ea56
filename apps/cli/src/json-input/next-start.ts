/**
 * Where reading can go on after a broken value that began at `column`: the first later line that is indented no
 * further, and does not begin like the inside or the end of an object.
 */
export function nextStart(text: string, column: number): number | null {
  for (const { 0: indentation, index } of text.matchAll(/\n[ \t]*(?=[^ \t\r\n"}\]])/g)) {
    if (indentation.length - 1 <= column) return index + 1;
  }
  return null;
}
