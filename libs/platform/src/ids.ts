import { hash, randomFillSync } from 'node:crypto';

/** One list for all libs, so that no two kinds of id share a prefix and a misspelt one does not compile. */
export type IdPrefix = 'msg' | 'dlv' | 'ep' | 'key' | 'bat' | 'rej' | 'era' | 'gap' | 'see' | 'dis' | 'typ';

export const NIL_UUID = '00000000-0000-0000-0000-000000000000';

const RANDOM_BYTES = 7;
const entropy = Buffer.alloc(RANDOM_BYTES * 512);
let used = entropy.length;
let lastTime = -1;
let lastTimeHex = '';
let sequence = 0;

function timeHex(time: number): string {
  return time.toString(16).padStart(12, '0');
}

/**
 * A prefix and 128 bits in hex: 48 of time, 24 of sequence, 56 at random. Ids sort by `now`, and those
 * that one command makes sort in the order in which it made them.
 */
export function newId(prefix: IdPrefix, now: Date): string {
  if (used === entropy.length) {
    randomFillSync(entropy);
    used = 0;
  }
  if (now.getTime() !== lastTime) {
    lastTime = now.getTime();
    lastTimeHex = timeHex(lastTime);
    sequence = 0;
  }
  const order = (0x1000000 + sequence++).toString(16).slice(1);
  return `${prefix}_${lastTimeHex}${order}${entropy.toString('hex', used, (used += RANDOM_BYTES))}`;
}

/** The id whose digits are `steps` above another's. It sorts before whatever was made after that one. */
export function idAbove(prefix: IdPrefix, id: string, steps: number): string {
  const digits = steps === 0 ? toUuid(id) : (BigInt(`0x${toUuid(id)}`) + BigInt(steps)).toString(16).padStart(32, '0');
  return `${prefix}_${digits}`;
}

export function isId(prefix: IdPrefix, text: string): boolean {
  return text.length === prefix.length + 33 && text.startsWith(`${prefix}_`) && /^[0-9a-f]{32}$/.test(toUuid(text));
}

/** The id as Postgres takes it for a `uuid` column. Check text from outside with `isId` first. */
export function toUuid(id: string): string {
  return id.slice(-32);
}

export function fromUuid(prefix: IdPrefix, uuid: string): string {
  return `${prefix}_${uuid.replaceAll('-', '')}`;
}

export function timeOfId(id: string): Date {
  return new Date(parseInt(toUuid(id).slice(0, 12), 16));
}

/** The lowest id of that instant, so that a range of creation times is a range of ids. */
export function firstUuidAt(time: Date): string {
  return timeHex(Math.max(0, time.getTime())).padEnd(32, '0');
}

export function sha256Hex(content: string | Uint8Array): string {
  return hash('sha256', content);
}

/** A fixed-width key for values of any length. No part may hold a NUL, which separates them. */
export function uuidOf(...parts: string[]): string {
  return sha256Hex(parts.join('\0')).slice(0, 32);
}
