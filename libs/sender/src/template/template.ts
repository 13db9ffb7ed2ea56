/** Makes a field's text harmless in the markup around it. */
export type Escape = (text: string) => string;

/** Which escape applies to the strings under a key of a template's object, given that object's `type`. */
export type EscapeAt = (key: string, holderType: unknown) => Escape | null;

/** Gives JSON text, or null as soon as that is sure to be longer than `maxLength`. */
export type Render = (message: unknown, maxLength: number) => string | null;

/** JSON text as it stands, or a string of the template that has placeholders. */
type Piece = string | Render;

/** With one group, so that splitting by it gives text and fields' names in turn. */
export const PLACEHOLDER = /\{\{([^{}]*)\}\}/;

/** Does once all the work that does not depend on the message. The template must have passed `templateProblem`. */
export function compileTemplate(template: unknown, escapeAt: EscapeAt = () => null): Render {
  const pieces: Piece[] = [];
  const add = (piece: Piece): void => {
    const last = pieces.at(-1);
    if (typeof last === 'string' && typeof piece === 'string') pieces[pieces.length - 1] = last + piece;
    else pieces.push(piece);
  };
  const walk = (value: unknown, escape: Escape | null): void => {
    if (typeof value === 'string' && PLACEHOLDER.test(value)) return add(compileString(value, escape));
    if (typeof value !== 'object' || value === null) return add(JSON.stringify(value));
    const isList = Array.isArray(value);
    add(isList ? '[' : '{');
    for (const [index, [key, item]] of Object.entries(value).entries()) {
      add((index > 0 ? ',' : '') + (isList ? '' : `${JSON.stringify(key)}:`));
      walk(item, isList ? escape : escapeAt(key, fieldAt(value, ['type'])));
    }
    add(isList ? ']' : '}');
  };
  walk(template, null);
  return (message, maxLength) => join(pieces, message, maxLength);
}

function compileString(text: string, escape: Escape | null): Render {
  const parts = text.split(PLACEHOLDER);
  const [before, name = '', after] = parts;
  if (parts.length === 3 && before === '' && after === '') {
    const path = pathOf(name);
    const escapeStrings = escape && ((_: string, item: unknown) => (typeof item === 'string' ? escape(item) : item));
    return (message) => JSON.stringify(fieldAt(message, path), escapeStrings ?? undefined);
  }
  const pieces = parts.map((part, index) => (index % 2 === 0 ? part : compileText(pathOf(part), escape)));
  return (message, maxLength) => {
    const filled = join(pieces, message, maxLength);
    return filled === null ? null : JSON.stringify(filled);
  };
}

function compileText(path: readonly string[], escape: Escape | null): Render {
  return (message) => {
    const text = asText(fieldAt(message, path));
    return escape ? escape(text) : text;
  };
}

function join(pieces: readonly Piece[], message: unknown, maxLength: number): string | null {
  let whole = '';
  for (const piece of pieces) {
    const text = typeof piece === 'string' ? piece : piece(message, maxLength);
    if (text === null || whole.length + text.length > maxLength) return null;
    whole += text;
  }
  return whole;
}

/** A field as it reads within a sentence. */
export function asText(value: unknown): string {
  if (value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function pathOf(name: string): string[] {
  return name.trim().split('.');
}

/** Null for what the JSON does not hold, such as `constructor` or a list's `length`. */
function fieldAt(root: unknown, path: readonly string[]): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== 'object' || !value || !Object.prototype.propertyIsEnumerable.call(value, key)) return null;
    value = Reflect.get(value, key);
  }
  return value;
}
