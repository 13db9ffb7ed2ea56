import { isDeepStrictEqual } from 'node:util';
import { crc32 } from 'node:zlib';
import { mayLeave, type SegmentRange, type StoredEvent } from '#event-store';
import { BEGINS_MESSAGE } from '#messages';
import { arrayOf, bulk, timeOfId, toUuid, type Session, type Transaction } from '#platform';
import { deleteNames, loadNames, namesRows, saveNames, type NamesRow } from './segment-names.js';

/** Two texts seldom share a tag. When they do, a reader opens a segment for nothing. */
export function tagOf(text: string): number {
  return crc32(text) | 0;
}

/** Where `segment_ids` lists an id, whatever its prefix. */
export function placeOf(id: string): { minute: number; tag: number } {
  return { minute: Math.floor(timeOfId(id).getTime() / 60_000), tag: tagOf(toUuid(id)) };
}

/** Covers only the streams that may leave, since the others are always found in the database. */
export interface SegmentIndex {
  contents: { segment: number; oldest_at: Date; types: string[]; account_tags: number[]; has_names: boolean }[];
  ids: { segment: number; id_minute: number; id_tags: number[]; account_tags: number[] }[];
  names: NamesRow[];
}

export const EMPTY_INDEX: SegmentIndex = { contents: [], ids: [], names: [] };

/** The ids that an event is found by: its stream's, and its message's if that has other digits. */
function idsOf({ stream, type, dataText }: StoredEvent): string[] {
  if (type !== 'DeliveryRequested' || dataText.includes(toUuid(stream))) return [stream];
  return [stream, (JSON.parse(dataText) as { message_id: string }).message_id];
}

/** The job and batch ids of the message that begins with this event, if one does. */
function namesOf(event: StoredEvent): string[] {
  if (!BEGINS_MESSAGE.test(event)) return [];
  const { job_id, batch_id } = JSON.parse(event.dataText) as { job_id?: string; batch_id?: string };
  return [job_id, batch_id].filter((name) => typeof name === 'string');
}

export function indexOf(segment: number, events: readonly StoredEvent[]): SegmentIndex {
  const [types, accounts, listed] = [new Set<string>(), new Set<number>(), new Set<string>()];
  const minutes = new Map<number, SegmentIndex['ids'][number]>();
  const names = new Map<number, Set<string>>();
  let oldest = Infinity;
  for (const event of events) {
    oldest = Math.min(oldest, event.occurredAt.getTime());
    if (!mayLeave(event.stream)) continue;
    types.add(event.type);
    if (listed.has(event.stream)) continue;
    listed.add(event.stream);
    const account = tagOf(event.accountId ?? '');
    accounts.add(account);
    for (const name of namesOf(event)) names.set(account, (names.get(account) ?? new Set<string>()).add(name));
    for (const { minute, tag } of idsOf(event).map(placeOf)) {
      const row = minutes.get(minute) ?? { segment, id_minute: minute, id_tags: [], account_tags: [] };
      row.id_tags.push(tag);
      row.account_tags.push(account);
      minutes.set(minute, row);
    }
  }
  return {
    contents: [
      { segment, oldest_at: new Date(oldest), types: [...types], account_tags: [...accounts], has_names: true },
    ],
    names: namesRows(segment, names),
    ids: [...minutes.values()].sort((a, b) => a.id_minute - b.id_minute),
  };
}

const insertIds = bulk(
  'insert-segment-ids',
  { segment: 'int', id_minute: 'text', id_tags: 'text', account_tags: 'text' },
  ({ rows, names }) => `
    INSERT INTO segment_ids (${names})
    SELECT segment, id_minute::bigint, id_tags::int[], account_tags::int[] FROM ${rows}`,
);

export function saveIndex(tx: Transaction, { contents, ids, names }: SegmentIndex): void {
  saveNames(tx, names);
  for (const { segment, oldest_at, types, account_tags } of contents) {
    tx.send({
      text: `INSERT INTO segment_contents (segment, oldest_at, types, account_tags, has_names)
             VALUES ($1, $2, $3, $4, true)`,
      values: [segment, oldest_at, arrayOf('text', types), arrayOf('int', account_tags)],
    });
  }
  const literal = (tags: number[]): string => `{${tags.join()}}`;
  tx.send(
    insertIds(
      ids.map(({ segment, id_minute, id_tags, account_tags }) => ({
        segment,
        id_minute: String(id_minute),
        id_tags: literal(id_tags),
        account_tags: literal(account_tags),
      })),
    ),
  );
}

export async function loadIndex(session: Session, { from, to }: SegmentRange): Promise<SegmentIndex> {
  const within = 'WHERE segment BETWEEN $1 AND $2 ORDER BY 1, 2';
  return {
    contents: await session.query(
      `SELECT segment, oldest_at, types, account_tags, has_names FROM segment_contents ${within}`,
      [from, to],
    ),
    names: await loadNames(session, { from, to }),
    ids: await session.query(`SELECT segment, id_minute::float8, id_tags, account_tags FROM segment_ids ${within}`, [
      from,
      to,
    ]),
  };
}

export function deleteIndex(tx: Transaction, { from, to }: SegmentRange): void {
  tx.send({ text: 'DELETE FROM segment_contents WHERE segment BETWEEN $1 AND $2', values: [from, to] });
  deleteNames(tx, { from, to });
  tx.send({ text: 'DELETE FROM segment_ids WHERE segment BETWEEN $1 AND $2', values: [from, to] });
}

/** Whether the stored index is the expected one. A segment that the archiver has yet to index by name has no names. */
export function isSameIndex(stored: SegmentIndex, expected: SegmentIndex): boolean {
  if (stored.contents.every(({ has_names }) => has_names)) return isDeepStrictEqual(stored, expected);
  const contents = expected.contents.map((row) => ({ ...row, has_names: false }));
  return isDeepStrictEqual(stored, { ...expected, contents, names: [] });
}
