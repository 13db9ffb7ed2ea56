import { arrayOf, type Session, sha256Hex } from '#platform';

/** The usual body is a few hundred bytes. Larger ones, of up to 100 KiB, are fetched a few at a time. */
const SMALL_BYTES = 4096;
const LARGE_AT_A_TIME = 32;

interface Row {
  id: string;
  body: Buffer | null;
  url: Buffer | null;
}

function readBodies(session: Session, ids: readonly string[], mostBytes: number): Promise<Row[]> {
  return session.query<Row>({
    name: 'read-bodies-to-verify',
    text: `SELECT encode(uuid_send(message_id), 'hex') AS id, webhook_url AS url,
             CASE WHEN octet_length(body) <= $2 THEN body END AS body
           FROM bodies WHERE message_id = ANY($1::uuid[])`,
    values: [arrayOf('uuid', ids), mostBytes],
  });
}

/** The digest and sealed URL of each body that is stored, by id in hex. The audited database is not asked to hash. */
export async function digestBodies(
  session: Session,
  messageIds: readonly string[],
): Promise<Map<string, { digest: string | null; url: Buffer | null }>> {
  const found = new Map<string, { digest: string | null; url: Buffer | null }>();
  const take = ({ id, body, url }: Row): void => void found.set(id, { digest: body && sha256Hex(body), url });
  const rows = await readBodies(session, messageIds, SMALL_BYTES);
  rows.forEach(take);
  const large = rows.filter(({ body }) => body === null).map(({ id }) => id);
  for (let i = 0; i < large.length; i += LARGE_AT_A_TIME) {
    (await readBodies(session, large.slice(i, i + LARGE_AT_A_TIME), 2 ** 31 - 1)).forEach(take);
  }
  return found;
}

/** The digest of each stored response to these deliveries, by the delivery's id, a space and the attempt's number. */
export async function digestResponses(session: Session, deliveryIds: readonly string[]): Promise<Map<string, string>> {
  const rows = await session.query<{ key: string; body: Buffer }>({
    name: 'read-responses-to-verify',
    text: `SELECT 'dlv_' || encode(uuid_send(delivery_id), 'hex') || ' ' || number AS key, body
           FROM responses WHERE delivery_id = ANY($1::uuid[])`,
    values: [arrayOf('uuid', deliveryIds)],
  });
  return new Map(rows.map(({ key, body }) => [key, sha256Hex(body)]));
}
