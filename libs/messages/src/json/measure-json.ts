import type { Fault } from '../domain/check-data.js';
import { KNOWN_FIELDS } from '../domain/field-names.js';
import { MESSAGE_LIMITS } from '../domain/message.js';
import { JsonScanner } from './json-scanner.js';
import { STEP_BYTES, type Steps } from './steps.js';

/*
 * All text in this file is UTF-8 bytes held as Latin-1, so its length is its size. "Compact" is what JSON.stringify
 * would give after JSON.parse: no blank space, the shortest numbers and escapes, and the last of two equal names.
 */

/** A value that cannot be part of an outgoing body, with what validation needs to say why. */
export interface Summary {
  /** The size of its compact text. */
  bytes: number;
  fault: Fault | null;
  tooDeep: boolean;
  /** JSON of the same type, without the contents of an array or object. */
  standIn: string;
  /** By compact name. All of the message's own, and of an object inside it only the ids. */
  members?: Members;
}

/** A value's compact text, if that is small and has no fault. */
export type Measured = string | Summary;
export type Members = ReadonlyMap<string, Measured>;

const DATA_IDS = ['"job_id"', '"batch_id"'];
export const KNOWN_NAMES = new Set([...KNOWN_FIELDS].map((name) => `"${name}"`));
const ALWAYS_KEPT = new Set([...DATA_IDS, ...KNOWN_NAMES]);
/** The message itself is one bracket more than the nesting that its fields may have. */
const DEEPEST = MESSAGE_LIMITS.nesting + 1;
const TOO_DEEP: Summary = { bytes: 2, fault: { path: [], kind: 'nesting' }, tooDeep: true, standIn: '[]' };

export const bytesOf = (value: Measured): number => (typeof value === 'string' ? value.length : value.bytes);

export function parseLatin1(text: string): unknown {
  return JSON.parse(Buffer.from(text, 'latin1').toString());
}

function compactString(token: string): string {
  return token.includes('\\') ? Buffer.from(JSON.stringify(parseLatin1(token))).toString('latin1') : token;
}

/** Part of a string's inside that cuts no character, escape or escaped surrogate pair in two. */
const STRING_PART = /(?:[^\\]|\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.){1,8192}[\x80-\xbf]*/g;

function* compactLongString(token: string): Steps<string> {
  if (!token.includes('\\')) return token;
  const parts: string[] = [];
  for (const [part] of token.slice(1, -1).matchAll(STRING_PART)) {
    parts.push(compactString(`"${part}"`).slice(1, -1));
    yield;
  }
  return `"${parts.join('')}"`;
}

function measureWord(token: string): Measured {
  const number = token.length === 1 ? NaN : Number(token);
  if (Number.isNaN(number)) return token;
  const text = JSON.stringify(number);
  if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return text;
  return { bytes: text.length, fault: { path: [], kind: 'number' }, tooDeep: false, standIn: token };
}

/** Adds up the values in one pair of brackets. */
class Totals {
  /** The opening bracket. Each value adds a comma or the closing one. */
  bytes = 1;
  fault: Fault | null = null;
  tooDeep = false;

  get keepsText(): boolean {
    return this.fault === null && this.bytes <= MESSAGE_LIMITS.bodyBytes;
  }

  /** `key` is an index or a compact name. */
  add(key: string | number, value: Measured): void {
    this.bytes += (typeof key === 'string' ? key.length + 1 : 0) + bytesOf(value) + 1;
    if (typeof value === 'string' || !value.fault) return;
    this.tooDeep ||= value.tooDeep;
    const step = typeof key === 'string' ? String(parseLatin1(key)) : key;
    if (this.fault && !isListedBefore(step, this.fault.path.at(-1))) return;
    this.fault = { path: [...value.fault.path, step], kind: value.fault.kind };
  }

  summary(standIn: string, members?: Members): Summary {
    return { bytes: this.bytes, fault: this.fault, tooDeep: this.tooDeep, standIn, members };
  }
}

/** An object lists names that are whole numbers first, so validation of a parsed one meets their faults first. */
function isListedBefore(later: string | number, earlier: string | number | undefined): boolean {
  return typeof later === 'string' && Object.keys({ [String(earlier)]: 0, [later]: 0 })[0] === later;
}

class OpenArray {
  readonly #totals = new Totals();
  readonly #texts: string[] = [];
  #count = 0;

  constructor(readonly leastBytes: number) {}

  add(value: Measured): void {
    this.#totals.add(this.#count++, value);
    if (this.#totals.keepsText && typeof value === 'string') this.#texts.push(value);
  }

  close(): Measured {
    return this.#totals.keepsText ? `[${this.#texts.join(',')}]` : this.#totals.summary('[]');
  }
}

class OpenObject {
  /** Of the value that comes next. */
  name = '';
  readonly #totals = new Totals();
  /** Totalled only at the end, because a later member of the same name replaces an earlier one. */
  readonly #members = new Map<string, Measured>();
  #keepsAll = true;

  /** `leastBytes` is what the names in this object and in those around it take, whatever their values turn out to be. */
  constructor(
    public leastBytes: number,
    private readonly isMessage: boolean,
  ) {}

  add(value: Measured): void {
    const { name } = this;
    if (!this.#members.has(name)) {
      // A message that this object stays in is too large whatever follows, so further names need only be added up.
      if (this.leastBytes > MESSAGE_LIMITS.messageBytes && !ALWAYS_KEPT.has(name)) {
        this.#keepsAll = false;
        return this.#totals.add(name, value);
      }
      this.leastBytes += name.length + ':0,'.length;
    }
    this.#members.set(name, value);
  }

  close(): Measured {
    if (this.#keepsAll && this.#members.size === 0) return '{}';
    const texts: string[] = [];
    for (const [name, value] of this.#members) {
      this.#totals.add(name, value);
      if (this.#totals.keepsText && typeof value === 'string') texts.push(`${name}:${value}`);
    }
    if (this.#keepsAll && this.#totals.keepsText) return `{${texts.join(',')}}`;
    const kept = this.isMessage
      ? this.#members
      : new Map([...this.#members].filter(([name]) => DATA_IDS.includes(name)));
    return this.#totals.summary('{}', kept);
  }
}

/** Measures one message of valid JSON and any size, without building its tree. */
export function* measureJson(text: string): Steps<Measured> {
  const scanner = new JsonScanner(text);
  const open: (OpenArray | OpenObject)[] = [];
  for (let pauseAt = STEP_BYTES; ;) {
    if (scanner.end > pauseAt) {
      pauseAt = scanner.end + STEP_BYTES;
      yield;
    }
    const token = scanner.next();
    if (token === 'end') throw new Error('only valid JSON can be measured');
    if (scanner.depth > DEEPEST || token === ',' || token === ':') continue;
    if (token === '{' || token === '[') {
      const around = open.at(-1)?.leastBytes ?? 0;
      open.push(token === '[' ? new OpenArray(around) : new OpenObject(around, scanner.depth === 1));
      continue;
    }

    let value: Measured | undefined;
    if (token === '}' || token === ']') value = scanner.depth === DEEPEST ? TOO_DEEP : open.pop()?.close();
    else if (token === 'word') value = measureWord(text.slice(scanner.start, scanner.end));
    else if (scanner.end - scanner.start > STEP_BYTES)
      value = yield* compactLongString(text.slice(scanner.start, scanner.end));
    else value = compactString(text.slice(scanner.start, scanner.end));

    const parent = open.at(-1);
    if (value === undefined) throw new Error('only valid JSON can be measured');
    if (!parent) return value;
    if (token === 'name' && parent instanceof OpenObject && typeof value === 'string') parent.name = value;
    else parent.add(value);
  }
}
