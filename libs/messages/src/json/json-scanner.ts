export type Bracket = '{' | '[';
/** A `word` is a number, `true`, `false` or `null`, or other bare text, which is a fault. */
export type Token = Bracket | '}' | ']' | ',' | ':' | 'name' | 'string' | 'word' | 'end';

/** The places in JSON's grammar. Each is the shortest text that leaves a parser there. */
const AT = {
  start: '',
  finish: '0 ',
  firstItem: '[',
  nextItem: '[0,',
  afterItem: '[0 ',
  firstName: '{',
  nextName: '{"":0,',
  afterFirstName: '{""',
  afterNextName: '{"":0,""',
  member: '{"":',
  afterMember: '{"":0 ',
} as const;
type Place = (typeof AT)[keyof typeof AT];

const WORD = /[^ \t\r\n{}[\],:"]+/y;
const VALID_WORD = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const IS_SHORT_ESCAPE = tableOf('"\\/bfnrt');
const IS_HEX = tableOf('0123456789abcdefABCDEF');
const [QUOTE, BACKSLASH, NEWLINE, SPACE] = [0x22, 0x5c, 0x0a, 0x20];

/** By character code. One string can hold millions of escapes, and a regular expression for each would be too slow. */
function tableOf(characters: string): boolean[] {
  return Array.from({ length: 256 }, (_, code) => characters.includes(String.fromCharCode(code)));
}

function isUnicodeEscape(text: string, backslash: number): boolean {
  for (let digit = 2; digit < 6; digit++) if (!IS_HEX[text.charCodeAt(backslash + digit)]) return false;
  return text.charAt(backslash + 1) === 'u';
}

function endOfMatch(sticky: RegExp, text: string, from: number): number {
  sticky.lastIndex = from;
  return sticky.test(text) ? sticky.lastIndex : from;
}

/**
 * Walks JSON token by token and builds nothing, so any text costs only a byte for each open bracket. It takes bytes as
 * Latin-1 text: JSON's punctuation is ASCII, and offsets are then those of the bytes. It can go on after a fault.
 */
export class JsonScanner {
  /** Where the last token starts and ends. */
  start: number;
  end: number;
  /** How many brackets are open after it. */
  depth = 0;
  /** Whether JSON allows it where it stands. */
  valid = true;
  /** A short text after which JSON.parse would judge the last token just as it does after all that really came before. */
  context: Place = AT.start;
  #place: Place = AT.start;
  #isArrayAtDepth = new Uint8Array(64);

  constructor(
    readonly text: string,
    from = 0,
  ) {
    this.start = this.end = from;
  }

  /** The bracket that is open after the last token. */
  get inside(): Bracket | null {
    if (this.depth === 0) return null;
    return this.#isArrayAtDepth[this.depth - 1] ? '[' : '{';
  }

  next(): Token {
    const { text } = this;
    const place = (this.context = this.#place);
    let start = this.end;
    for (let code = text.charCodeAt(start); code === SPACE || code === NEWLINE || code === 0x0d || code === 0x09;) {
      code = text.charCodeAt(++start);
    }
    this.start = start;
    this.end = start + 1;
    const valueIsDue = place === AT.member || place === AT.nextItem || place === AT.firstItem || place === AT.start;
    const character = text.charAt(start);
    switch (character) {
      case '':
        this.end = start;
        return this.#pass('end', place === AT.finish, place);
      case '{':
      case '[':
        this.#open(character);
        return this.#pass(character, valueIsDue, character === '[' ? AT.firstItem : AT.firstName);
      case '}':
        if (this.depth > 0) this.depth--;
        return this.#pass('}', place === AT.firstName || place === AT.afterMember, this.#afterValue());
      case ']':
        if (this.depth > 0) this.depth--;
        return this.#pass(']', place === AT.firstItem || place === AT.afterItem, this.#afterValue());
      case ',': {
        const next = this.inside === '[' ? AT.nextItem : AT.nextName;
        return this.#pass(',', place === AT.afterItem || place === AT.afterMember, next);
      }
      case ':':
        return this.#pass(':', place === AT.afterFirstName || place === AT.afterNextName, AT.member);
      case '"': {
        const wellFormed = this.#readString();
        if (place === AT.firstName) return this.#pass('name', wellFormed, AT.afterFirstName);
        if (place === AT.nextName) return this.#pass('name', wellFormed, AT.afterNextName);
        return this.#pass('string', wellFormed && valueIsDue, this.#afterValue());
      }
      default:
        this.end = endOfMatch(WORD, text, start);
        return this.#pass('word', valueIsDue && endOfMatch(VALID_WORD, text, start) === this.end, this.#afterValue());
    }
  }

  #pass(token: Token, valid: boolean, next: Place): Token {
    this.valid = valid;
    this.#place = next;
    return token;
  }

  #afterValue(): Place {
    if (this.depth === 0) return AT.finish;
    return this.inside === '[' ? AT.afterItem : AT.afterMember;
  }

  #open(bracket: Bracket): void {
    if (this.depth === this.#isArrayAtDepth.length) {
      const larger = new Uint8Array(this.depth * 2);
      larger.set(this.#isArrayAtDepth);
      this.#isArrayAtDepth = larger;
    }
    this.#isArrayAtDepth[this.depth++] = Number(bracket === '[');
  }

  /** Says whether the string is well formed. One that is not closed on its line ends with that line's break. */
  #readString(): boolean {
    const { text } = this;
    let wellFormed = true;
    for (let index = this.start + 1; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code === QUOTE || code === NEWLINE) {
        this.end = index + 1;
        return wellFormed && code === QUOTE;
      }
      if (code < SPACE) wellFormed = false;
      else if (code === BACKSLASH) {
        if (IS_SHORT_ESCAPE[text.charCodeAt(index + 1)]) index++;
        else if (!isUnicodeEscape(text, index)) wellFormed = false;
      }
    }
    this.end = text.length;
    return false;
  }
}

/**
 * Where the object or array at the start of `text` ends, even if what it holds is not all valid. It is `broken` as soon
 * as its brackets or quotes cannot be right, so that a line with a missing brace does not hold up those behind it.
 */
export function endOfBrackets(text: string): number | 'unfinished' | 'broken' {
  const scanner = new JsonScanner(text);
  for (;;) {
    const { inside } = scanner;
    const token = scanner.next();
    if (token === 'end') return 'unfinished';
    if (token === '}' || token === ']') {
      if (inside !== (token === '}' ? '{' : '[')) return 'broken';
      if (scanner.depth === 0) return scanner.end;
    } else if (!scanner.valid && (token === '{' || token === '[' || text[scanner.end - 1] === '\n')) return 'broken';
  }
}
