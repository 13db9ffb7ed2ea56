/**
 * Where the object or array at the start of `text` ends, going by its brackets and quotes. It is `broken` as soon as
 * it cannot be JSON, so that a line with a missing brace does not hold up those behind it.
 */
export function endOfBrackets(text: string): number | 'unfinished' | 'broken' {
  const open: string[] = [];
  let previous = ':';
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    if (character <= ' ') continue;
    if (character === '"') {
      index = endOfString(text, index + 1);
      if (text[index] === '\n') return 'broken';
    } else if (character === '{' || character === '[') {
      const valueIsDue = previous === ':' || previous === '[' || (previous === ',' && open.at(-1) === '[');
      if (!valueIsDue) return 'broken';
      open.push(character);
    } else if (character === '}' || character === ']') {
      if (open.pop() !== (character === '}' ? '{' : '[')) return 'broken';
      if (open.length === 0) return index + 1;
    }
    previous = character;
  }
  return 'unfinished';
}

function endOfString(text: string, from: number): number {
  let index = from;
  while (index < text.length && text[index] !== '"' && text[index] !== '\n') {
    index += text[index] === '\\' && text[index + 1] !== '\n' ? 2 : 1;
  }
  return index;
}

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
