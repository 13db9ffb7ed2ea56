import type { Append, Pass } from '#event-store';
import { arrayOf, bulk, firstUuidAt, fromUuid, type SealedColumn, type Session, type Transaction } from '#platform';
import { deleteUndelivered } from '../undelivered/undelivered-rows.js';

export interface NewBody {
  message_id: string;
  /** The message's dedup key. */
  message_key: string;
  body: string;
  /** Sealed. */
  webhook_url: Buffer | null;
}

export const deliveriesSealedColumns: SealedColumn[] = [
  { table: 'bodies', column: 'webhook_url', key: 'message_id', keyType: 'uuid' },
];

export const insertBodies = bulk(
  'insert-bodies',
  { message_id: 'uuid', message_key: 'uuid', body: 'bytea', webhook_url: 'bytea' },
  ({ rows, names }) => `INSERT INTO bodies (${names}) SELECT * FROM ${rows}`,
);

export const insertResponses = bulk(
  'insert-responses',
  { delivery_id: 'uuid', number: 'int', body: 'bytea' },
  ({ rows, names }) => `INSERT INTO responses (${names}) SELECT * FROM ${rows}`,
);

/**
 * The digest of each body that is not erased, by message id. Erasure takes the same lock, so a body
 * cannot go while something becomes due for it.
 */
export function lockBodies(tx: Append, messageIds: readonly string[]): Promise<Map<string, string>> {
  return findBodyDigests({ tx, locking: true }, messageIds);
}

/** The same, with the locks only if the pass takes any. */
export async function findBodyDigests(
  { tx, locking }: Pass,
  messageIds: readonly string[],
): Promise<Map<string, string>> {
  if (locking) tx.locking('bodies');
  const rows = await tx.query<{ message_id: string; digest: string }>({
    name: locking ? 'lock-bodies' : 'find-body-digests',
    text: `
      SELECT message_id, encode(sha256(body), 'hex') AS digest FROM bodies
      WHERE message_id = ANY($1::uuid[]) ORDER BY message_id ${locking ? 'FOR UPDATE' : ''}`,
    values: [arrayOf('uuid', messageIds)],
  });
  return new Map(rows.map((row) => [fromUuid('msg', row.message_id), row.digest]));
}

/** The sealed `webhook_url` of each of these messages whose body is not erased, by message id. */
export async function readOwnUrls(
  session: Session,
  messageIds: readonly string[],
): Promise<Map<string, Buffer | null>> {
  if (messageIds.length === 0) return new Map();
  const rows = await session.query<{ message_id: string; webhook_url: Buffer | null }>({
    name: 'read-own-urls',
    text: 'SELECT message_id, webhook_url FROM bodies WHERE message_id = ANY($1::uuid[])',
    values: [arrayOf('uuid', messageIds)],
  });
  return new Map(rows.map((row) => [fromUuid('msg', row.message_id), row.webhook_url]));
}

/**
 * The bodies of these messages, in the same order, with null for one that is erased. The list ends early, with the
 * body that brings their size to `enoughBytes`.
 */
export async function readBodies(
  session: Session,
  messageIds: readonly string[],
  enoughBytes: number,
): Promise<(Buffer | null)[]> {
  if (messageIds.length === 0) return [];
  const rows = await session.query<{ body: Buffer | null }>(
    `SELECT body FROM (
       SELECT n, body, sum(octet_length(body)) OVER (ORDER BY n ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) AS before
       FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, n)
       LEFT JOIN LATERAL (SELECT body FROM bodies WHERE message_id = wanted.id OFFSET 0) AS found ON true
     ) AS sized WHERE coalesce(before, 0) < $2 ORDER BY n`,
    [arrayOf('uuid', messageIds), enoughBytes],
  );
  return rows.map(({ body }) => body);
}

/** The ids, in hex, of the first messages after one id and before a time that still have a body. */
export async function findBodies(session: Session, after: string, before: Date, limit: number): Promise<string[]> {
  const rows = await session.query<{ id: string }>(
    `SELECT encode(uuid_send(message_id), 'hex') AS id FROM bodies
     WHERE message_id > $1 AND message_id < $2 ORDER BY message_id LIMIT $3`,
    [after, firstUuidAt(before), limit],
  );
  return rows.map(({ id }) => id);
}

/** Deletes the bodies and own URLs of these locked messages, which are then owed to nobody, and these deliveries' responses. */
export function deleteBodies(tx: Transaction, messageIds: readonly string[], deliveryIds: readonly string[]): void {
  tx.send({ text: 'DELETE FROM bodies WHERE message_id = ANY($1::uuid[])', values: [arrayOf('uuid', messageIds)] });
  tx.send(deleteUndelivered(messageIds));
  tx.send({
    text: 'DELETE FROM responses WHERE delivery_id = ANY($1::uuid[])',
    values: [arrayOf('uuid', deliveryIds)],
  });
}
