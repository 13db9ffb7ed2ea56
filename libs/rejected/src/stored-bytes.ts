import { DATA_PATH } from '#messages';
import {
  firstUuidAt,
  fromUuid,
  toUuid,
  type Cipher,
  type SealedColumn,
  type Session,
  type Transaction,
} from '#platform';
import { parseMetadata } from './record-metadata.js';

/** SQL that sets a row to what stays of an erased record. */
export const ERASE_RECORD = `
  raw = NULL, metadata = NULL, reason = regexp_replace(reason, $re$${DATA_PATH.pattern}$re$, '${DATA_PATH.standIn}')`;

export const rejectedSealedColumns: readonly SealedColumn[] = [
  { table: 'rejected_messages', column: 'metadata', key: 'id', keyType: 'uuid' },
  // Few at a time, as each may be 256 KiB.
  { table: 'rejected_messages', column: 'raw', key: 'id', keyType: 'uuid', rowsPerChunk: 20 },
];

/** The sealed bytes of a rejected Kafka record. Null if they are erased, or there is no such record. */
export async function readRejectedRecord(session: Session, id: string): Promise<Buffer | null> {
  const [row] = await session.query<{ raw: Buffer | null }>({
    name: 'read-rejected-raw',
    text: 'SELECT raw FROM rejected_messages WHERE id = $1',
    values: [toUuid(id)],
  });
  return row?.raw ?? null;
}

/** A page of an account's rejected records that are not erased, each with the time that Kafka has for it. */
export async function readRecordTimes(
  session: Session,
  cipher: Cipher,
  { accountId, after, limit }: { accountId: string; after: string; limit: number },
): Promise<{ id: string; time: number | null }[]> {
  const rows = await session.query<{ id: string; metadata: Buffer }>(
    'SELECT id, metadata FROM rejected_messages WHERE account_id = $1 AND id > $2 AND metadata IS NOT NULL ORDER BY id LIMIT $3',
    [accountId, toUuid(after), limit],
  );
  return rows.map(({ id, metadata }) => ({ id: fromUuid('rej', id), time: parseMetadata(cipher.open(metadata)).time }));
}

/**
 * Removes the value, key, headers and time of the oldest rejected records before a time, of one account or of all
 * but `exceptAccounts`; with `ids`, only of those. Their rows stay. A record that was corrected to another account is
 * erased with either.
 */
export async function clearRejectedRecords(
  tx: Transaction,
  {
    before,
    accountId,
    exceptAccounts = [],
    ids,
  }: { before: Date; accountId: string | null; exceptAccounts?: readonly string[]; ids?: readonly string[] },
  limit: number,
): Promise<{ id: string; accountId: string | null }[]> {
  const owners =
    accountId === null ? ['(account_id = ANY($2::text[])) IS NOT TRUE'] : ['account_id = $2', 'former_account_id = $2'];
  const rows: { id: string; account_id: string | null }[] = [];
  const values = [firstUuidAt(before), accountId ?? exceptAccounts, ...(ids ? [ids.map(toUuid)] : [])];
  for (const owner of owners) {
    const text = `
      UPDATE rejected_messages SET ${ERASE_RECORD} WHERE id = ANY(ARRAY(
        SELECT id FROM rejected_messages WHERE raw IS NOT NULL AND id < $1 AND ${owner}
          ${ids ? 'AND id = ANY($3::uuid[])' : ''}
        ORDER BY id LIMIT ${limit - rows.length} FOR UPDATE
      )) RETURNING id, account_id`;
    rows.push(...(await tx.query<(typeof rows)[number]>(text, values)));
  }
  return rows.map(({ id, account_id }) => ({ id: fromUuid('rej', id), accountId: account_id }));
}
