import type { AccountFrom } from '#platform/pure';
import type { RecordHeader } from '../domain/provenance.js';
import { headerText, textOf } from './record-text.js';

/** The account that a record names outside its value. Null if nothing is there. */
export interface OutsideAccount {
  id: string | null;
  /** Where it was looked for, in words. */
  place: string;
}

export function findAccount(from: AccountFrom, key: Buffer | null, headers: readonly RecordHeader[]): OutsideAccount {
  const [text, place] =
    from.in === 'key'
      ? [key && textOf(key), "the record's key"]
      : [headerText(headers, from.name), `the header ${from.name}`];
  return { id: text?.trim() ?? null, place };
}
