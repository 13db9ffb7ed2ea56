import { hash } from 'node:crypto';
import { arrayOf, type Session, type Transaction } from '#platform';
import type { SegmentRange } from '#event-store';

/** A search reads one row a segment, and a full segment's row still fits in a page. */
const BUCKETS = 32;
const ALL_BUCKETS = `bucket = ANY(ARRAY(SELECT generate_series(0, ${BUCKETS - 1})))`;

export interface NamesRow {
  segment: number;
  bucket: number;
  name_tags: number[];
  account_tags: number[];
}

/** Where `segment_names` lists a job or batch id. Not by CRC, under which similar ids would share a few buckets. */
export function placeOfName(name: string): { bucket: number; tag: number } {
  const digest = hash('sha256', name, 'buffer');
  return { bucket: digest.readUInt8(4) % BUCKETS, tag: digest.readInt32BE() };
}

/** The rows for a segment, from the job and batch ids of each account, by its tag. */
export function namesRows(segment: number, names: ReadonlyMap<number, ReadonlySet<string>>): NamesRow[] {
  const rows = new Map<number, NamesRow>();
  for (const [account, ofAccount] of names) {
    for (const { bucket, tag } of [...ofAccount].map(placeOfName)) {
      const row = rows.get(bucket) ?? { segment, bucket, name_tags: [], account_tags: [] };
      row.name_tags.push(tag);
      row.account_tags.push(account);
      rows.set(bucket, row);
    }
  }
  return [...rows.values()].sort((a, b) => a.bucket - b.bucket);
}

export function saveNames(tx: Transaction, rows: readonly NamesRow[]): void {
  for (const { segment, bucket, name_tags, account_tags } of rows) {
    tx.send({
      text: 'INSERT INTO segment_names (segment, bucket, name_tags, account_tags) VALUES ($1, $2, $3, $4)',
      values: [segment, bucket, arrayOf('int', name_tags), arrayOf('int', account_tags)],
    });
  }
}

export function loadNames(session: Session, { from, to }: SegmentRange): Promise<NamesRow[]> {
  return session.query(
    `SELECT segment, bucket, name_tags, account_tags FROM segment_names
     WHERE ${ALL_BUCKETS} AND segment BETWEEN $1 AND $2 ORDER BY 1, 2`,
    [from, to],
  );
}

export function deleteNames(tx: Transaction, { from, to }: SegmentRange): void {
  tx.send({ text: `DELETE FROM segment_names WHERE ${ALL_BUCKETS} AND segment BETWEEN $1 AND $2`, values: [from, to] });
}
