import type { Mark, SeenCheckpoint } from '#event-store';
import type { Cipher } from '#platform';
import type { Change } from './change.js';

/** How far history had come when a process looked. */
export interface Sighting extends Mark {
  action: 'seen';
  checkpoint?: SeenCheckpoint;
}

export type LogEntry = Change | Sighting;

const PREFIX = 'pdfrelay-restore-1.';
const TOKEN = /pdfrelay-restore-1\.([\w-]*)/g;

/**
 * An entry as one word, which no quoting by a log collector changes. It is sealed, so that neither text from a
 * customer nor the log of another installation can make `restored` close an account.
 */
export function sealEntry(entry: LogEntry, cipher: Cipher): string {
  return PREFIX + cipher.seal(JSON.stringify(entry)).toString('base64url');
}

function reviveTimes(name: string, value: unknown): unknown {
  return (name === 'occurredAt' || name === 'before') && typeof value === 'string' ? new Date(value) : value;
}

/** The entries in a line of a log, however it is wrapped. Null for one that is cut short, or sealed by another key. */
export function openEntries(line: string, cipher: Cipher): (LogEntry | null)[] {
  return [...line.matchAll(TOKEN)].map(([, sealed = '']) => {
    const json = cipher.tryOpen(Buffer.from(sealed, 'base64url'));
    return json && (JSON.parse(json.toString(), reviveTimes) as LogEntry);
  });
}
