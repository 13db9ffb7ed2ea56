import type { KeyEvent, NameFields } from '#access';
import type { Envelope } from '#event-store';
import type { Cipher } from '#platform';
import type { AccountsEvent } from '../events.js';

export type SettingsEvent = AccountsEvent | KeyEvent;

/** What a comparison needs besides a row and its events. */
export interface Surroundings {
  /** Null without ENCRYPTION_KEY. */
  cipher: Cipher | null;
  /** By the database's clock. */
  now: Date;
  /** The names of which events hold only a digest, by that digest. */
  names: ReadonlyMap<string, string>;
}

/** A table with one row for each stream of a kind. */
export interface SettingsTable<Row extends { id: string }, Event extends SettingsEvent> {
  table: string;
  /** SQL for what is read of a row. */
  columns: string;
  /** The types of event that begin a stream. */
  firstEvents: readonly Event['type'][];
  streamOf(id: string): string;
  /** Null for a name that no row could have. */
  idOf(stream: string): string | null;
  /** How the row differs from its events, each as the end of a sentence. It throws if the events make no sense. */
  differences(
    events: [Envelope & Event, ...(Envelope & Event)[]],
    stored: Row | undefined,
    around: Surroundings,
  ): string[];
}

/** A name that is lost from `history_names` is a finding of its own, and then tells nothing about the row. */
export function toldName(
  { name, name_sha256: digest }: NameFields,
  stored: { name: string | null },
  { names }: Surroundings,
): string | null {
  return digest === undefined ? name : (names.get(digest) ?? stored.name);
}
