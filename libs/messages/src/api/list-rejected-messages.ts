import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Cipher, cursorUuid, Database, fromUuid, toPage, type Session } from '#platform';
import type { RejectedMessage, RejectedMessagePage, RejectedMessageQuery } from './rejected-message.dto.js';

/** A thousand records of 256 KiB would be a quarter of a gigabyte, so a page ends early once it holds this much. */
const MOST_RAW_BYTES = 8 * 1024 * 1024;

type Row = Omit<RejectedMessage, 'raw'> & { raw: Buffer | null; fits: boolean };

const SELECT_REJECTED = `
  SELECT id, reason, topic, partition, "offset", account_id, job_id, batch_id, created_at,
    fits, CASE WHEN $5 AND fits THEN raw END AS raw
  FROM (
    SELECT *, NOT $5::boolean OR coalesce(sum(length(raw)) OVER (ORDER BY id DESC), 0) <= ${MOST_RAW_BYTES} AS fits
    FROM rejected_messages
    WHERE ($1::text IS NULL OR account_id = $1) AND ($2::text IS NULL OR job_id = $2)
      AND ($6::text IS NULL OR batch_id = $6) AND id < $3
    ORDER BY id DESC LIMIT $4
  ) AS page
  ORDER BY id DESC`;

export class ListRejectedMessages extends Query<RejectedMessagePage> {
  constructor(
    readonly filter: RejectedMessageQuery,
    readonly show: { raw: boolean },
  ) {
    super();
  }
}

@QueryHandler(ListRejectedMessages)
export class ListRejectedMessagesHandler implements IQueryHandler<ListRejectedMessages> {
  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
  ) {}

  execute({ filter, show }: ListRejectedMessages): Promise<RejectedMessagePage> {
    return this.database.read((session) => selectRejected(session, filter, show.raw ? this.cipher : null));
  }
}

/** Without a cipher, the records' bytes are left out. */
export async function selectRejected(
  session: Session,
  { account_id, job_id, batch_id, cursor, limit }: RejectedMessageQuery,
  cipher: Cipher | null,
): Promise<RejectedMessagePage> {
  const values = [account_id, job_id, cursorUuid('rej', cursor), limit + 1, cipher !== null, batch_id];
  const rows = await session.query<Row>(SELECT_REJECTED, values);
  const fitting = rows.filter(({ fits }) => fits).length;
  const items = rows.map((row) => showRejected(row, cipher));
  return toPage(items, Math.min(limit, fitting), (last) => last.id);
}

function showRejected(row: Row, cipher: Cipher | null): RejectedMessage {
  const { reason, topic, partition, offset, account_id, job_id, batch_id, created_at } = row;
  const raw = cipher ? row.raw && cipher.open(row.raw).toString('base64') : undefined;
  return {
    id: fromUuid('rej', row.id),
    reason,
    topic,
    partition,
    offset,
    account_id,
    job_id,
    batch_id,
    raw,
    created_at,
  };
}
