import { isUtf8 } from 'node:buffer';
import { endOfBrackets } from '#messages/pure';
import { Failure } from '../failure.js';
import { nextStart } from './next-start.js';

export interface Place {
  line: number;
  lastLine: number;
  /** The position in its JSON array, from 1. An array may be all on one line. */
  item: number | null;
}

/** `json` is the value as it was written, so that no number is rounded on its way to the server. */
export interface ReadValue extends Place {
  json: string;
  value: unknown;
}

export interface Unreadable extends Place {
  problem: string;
}

export type Entry = ReadValue | Unreadable;

/** Bounds what is held in memory. Far above a message's limit, even when it is pretty-printed. */
const MAX_BYTES = 4 * 1024 * 1024;
const SEPARATORS = /(?:[ \t\r\n,]|\xef\xbb\xbf)*/y;
const BARE_ITEM = /(?:"(?:[^"\\\n]|\\.){0,65536}"?|[^,\]\n"]){1,65536}/y;

/**
 * Cuts a stream of bytes into JSON values. JSON Lines, one object, objects one after another and arrays of objects are
 * all the same to it, compact or pretty-printed. After something broken it goes on at the next value's line.
 *
 * Bytes are held as Latin-1 text: JSON's punctuation is ASCII, and a bad byte then spoils only its own value.
 */
export class JsonSplitter {
  #text = '';
  #line = 1;
  #column = 0;
  /** Inside an array: how many items it has had. */
  #items: number | null = null;
  #arrayWasCut = false;
  /** A broken entry whose end has not arrived yet. */
  #skipping: { entry: Unreadable; column: number } | null = null;

  push(bytes: Buffer): Entry[] {
    this.#text += bytes.toString('latin1');
    return [...this.#entries(false)];
  }

  end(): Entry[] {
    const entries = [...this.#entries(true)];
    if (this.#items === null || this.#arrayWasCut) return entries;
    const problem = 'the array has no closing "]", so the input may have been cut short';
    return [...entries, { line: this.#line, lastLine: this.#line, item: null, problem }];
  }

  *#entries(ended: boolean): Generator<Entry> {
    for (;;) {
      if (this.#skipping) {
        const skipped = this.#skip(this.#skipping, ended);
        if (!skipped) return;
        yield skipped;
      }
      this.#take(lengthOf(SEPARATORS, this.#text));
      // What is left may be the beginning of a byte order mark.
      if (this.#text === '' || (!ended && this.#text.length < 3 && this.#text > '\x7f')) return;
      if (/^(\xff\xfe|\xfe\xff)/.test(this.#text) && this.#line === 1) {
        throw new Failure('The input is UTF-16. Save it as UTF-8.');
      }
      if (this.#passArrayBracket()) continue;

      const entry = this.#read(ended);
      if (entry) yield entry;
      else if (!this.#skipping) return;
    }
  }

  #passArrayBracket(): boolean {
    const opens = this.#items === null;
    if (!this.#text.startsWith(opens ? '[' : ']')) return false;
    this.#items = opens ? 0 : null;
    this.#arrayWasCut = false;
    this.#take(1);
    return true;
  }

  /** The entry at the front, or null if its end has not arrived or it has to be skipped. */
  #read(ended: boolean): Entry | null {
    const bracketed = /^[{[]/.test(this.#text);
    const end = bracketed ? endOfBrackets(this.#text) : this.#endOfBareValue(ended);
    if (end === 'unfinished' && !ended && this.#text.length <= MAX_BYTES) return null;

    const place = { line: this.#line, lastLine: this.#line, item: this.#items === null ? null : ++this.#items };
    if (typeof end === 'number') {
      const result = end > MAX_BYTES ? TOO_LARGE : parse(this.#text.slice(0, end));
      // Brackets can balance by accident, around good values that follow a broken one.
      if ('json' in result || nextStart(this.#text.slice(0, end), this.#column) === null) {
        this.#take(end);
        return { ...place, lastLine: this.#line, ...result };
      }
    }
    const { problem } = end === 'unfinished' && this.#text.length > MAX_BYTES ? TOO_LARGE : UNBALANCED;
    this.#skipping = { entry: { ...place, problem }, column: this.#column };
    return null;
  }

  #endOfBareValue(ended: boolean): number | 'unfinished' {
    const length = this.#items === null ? lengthOf(/[^\n]*/y, this.#text) : lengthOf(BARE_ITEM, this.#text);
    return length < this.#text.length - 1 || this.#text[length] === '\n' || ended ? length : 'unfinished';
  }

  #skip({ entry, column }: { entry: Unreadable; column: number }, ended: boolean): Unreadable | null {
    const next = nextStart(this.#text, column);
    const line = this.#line;
    // Blank space stays, as it may be the indentation of the next value.
    const skipped = this.#text.slice(0, next ?? undefined).replace(/(?<![ \t\r\n])[ \t\r\n]+$/, '');
    this.#take(skipped.length);
    if (this.#line > line) entry.lastLine = this.#line;
    if (next === null && !ended) return null;

    this.#skipping = null;
    this.#arrayWasCut = true;
    if (next === null && entry.item !== null) entry.problem += ', so the rest of the array could not be read';
    return entry;
  }

  #take(length: number): void {
    const taken = this.#text.slice(0, length).split('\n');
    this.#text = this.#text.slice(length);
    this.#line += taken.length - 1;
    this.#column = (taken.length > 1 ? 0 : this.#column) + (taken.at(-1)?.replace('\xef\xbb\xbf', '').length ?? 0);
  }
}

const TOO_LARGE = { problem: 'larger than 4 MiB, while a message may have 256 KiB' };
const UNBALANCED = { problem: 'not valid JSON: a bracket, a quote or a comma is missing' };

function lengthOf(sticky: RegExp, text: string): number {
  sticky.lastIndex = 0;
  return sticky.exec(text)?.[0].length ?? 0;
}

function parse(latin1: string): { json: string; value: unknown } | { problem: string } {
  const bytes = Buffer.from(latin1, 'latin1');
  if (!isUtf8(bytes)) return { problem: 'not UTF-8 text; save the input as UTF-8' };
  const json = bytes.toString();
  try {
    return { json, value: JSON.parse(json) };
  } catch (error) {
    return { problem: `not valid JSON: ${error instanceof Error ? error.message : String(error)}` };
  }
}

/** "line 3", or "lines 3-9 (item 2)". */
export function describePlace({ line, lastLine, item }: Place): string {
  const lines = lastLine > line ? `lines ${line}-${lastLine}` : `line ${line}`;
  return item === null ? lines : `${lines} (item ${item})`;
}
