import { arrayOf, bulk, fromUuid, type Session } from '#platform';

export const insertBodies = bulk(
  'insert-bodies',
  { message_id: 'uuid', body: 'bytea', webhook_url: 'bytea' },
  ({ rows, names }) => `INSERT INTO bodies (${names}) SELECT * FROM ${rows}`,
);

export const insertResponses = bulk(
  'insert-responses',
  { delivery_id: 'uuid', number: 'int', body: 'bytea' },
  ({ rows, names }) => `INSERT INTO responses (${names}) SELECT * FROM ${rows}`,
);

/**
 * The digest of each body that is not erased, by message id. Erasure takes the same lock, so a body
 * cannot go while something becomes due for it. Taken before the locks of deliveries.
 */
export async function lockBodies(tx: Session, messageIds: readonly string[]): Promise<Map<string, string>> {
  const rows = await tx.query<{ message_id: string; digest: string }>({
    name: 'lock-bodies',
    text: `
      SELECT message_id, encode(sha256(body), 'hex') AS digest FROM bodies
      WHERE message_id = ANY($1::uuid[]) ORDER BY message_id FOR UPDATE`,
    values: [arrayOf('uuid', messageIds)],
  });
  return new Map(rows.map((row) => [fromUuid('msg', row.message_id), row.digest]));
}
