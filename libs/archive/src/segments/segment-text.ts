import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { eventOfLeaf, readLine } from '#audit';
import type { StoredEvent } from '#event-store';

/** Far more than a segment is ever given, so that a foreign object cannot fill the memory. */
const MOST_TEXT_BYTES = 128 * 1024 * 1024;
/** The process also sends webhooks, so long work gives way after so many lines. */
const LINES_A_TURN = 1000;

export function unzip(bytes: Buffer): Promise<Buffer> {
  return promisify(gunzip)(bytes, { maxOutputLength: MOST_TEXT_BYTES, chunkSize: 1024 * 1024 });
}

/** A verified segment's lines, without its closing checkpoint. Line `i` holds the event at its first position plus `i`. */
export function eventLines(text: Buffer): string[] {
  return text.toString().split('\n').slice(0, -2);
}

export function parseLine(line: string): { event: StoredEvent; leafHash: Buffer } {
  const read = readLine(line);
  if (read?.kind !== 'event')
    throw new Error('a segment has a line that is no event: run "pdfrelay-webhooks audit verify"');
  return { event: eventOfLeaf(read.leaf), leafHash: read.leafHash };
}

export async function parseEvents(lines: readonly string[]): Promise<StoredEvent[]> {
  const events: StoredEvent[] = [];
  for (const line of lines) if (events.push(parseLine(line).event) % LINES_A_TURN === 0) await nextTurn();
  return events;
}

/** In pieces, giving way after each. */
export async function* inPieces(text: Buffer): AsyncGenerator<Buffer> {
  const size = LINES_A_TURN * 256;
  for (let at = 0; at < text.length; at += size) {
    yield text.subarray(at, at + size);
    await nextTurn();
  }
}
