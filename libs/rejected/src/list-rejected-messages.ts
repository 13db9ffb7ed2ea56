import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { recordRawBytesRead } from '#access';
import { EventStore } from '#event-store';
import { TypeCache } from '#event-types';
import { Cipher, cursorUuid, Database, fromUuid, QueryOf, Settings, toPage, type Session } from '#platform';
import { keptRecord } from './kept-record.js';
import { messageText } from './message-text.js';
import { parseMetadata } from './record-metadata.js';
import type { RejectedMessage, RejectedMessagePage, RejectedMessageQuery } from './rejected-message.dto.js';
import { KEPT, matching, recordNotFound, recordUuid } from './rejected-rows.js';

/** A thousand records of 256 KiB would be a quarter of a gigabyte, so a page ends early once it holds this much. */
const MOST_RAW_BYTES = 8 * 1024 * 1024;

type Content = 'raw' | 'key' | 'headers' | 'key_or_headers_cut_short';
type Row = Omit<RejectedMessage, Content | 'timestamp'> & { raw: Buffer | null; metadata: Buffer | null };

const COLUMNS = `
  id, status, reason, topic, partition, "offset", account_id, job_id, batch_id, message_id, created_at, metadata,
  ${KEPT} AS kept`;

export interface Show {
  /** The id of the key that is given the records' values, keys and headers. Null leaves those out. */
  rawTo: string | null;
}

export class ListRejectedMessages extends QueryOf<
  { filter: RejectedMessageQuery; show: Show },
  RejectedMessagePage
>() {}

export class GetRejectedMessage extends QueryOf<{ id: string; show: Show }, RejectedMessage>() {}

@QueryHandler(ListRejectedMessages)
export class ListRejectedMessagesHandler implements IQueryHandler<ListRejectedMessages> {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
    private readonly cipher: Cipher,
  ) {}

  async execute({ filter, show }: ListRejectedMessages): Promise<RejectedMessagePage> {
    const page = await this.database.read((session) => selectRejected(session, filter, this.cipher, show));
    await recordReading(this.store, page.data, show);
    return page;
  }
}

@QueryHandler(GetRejectedMessage)
export class GetRejectedMessageHandler implements IQueryHandler<GetRejectedMessage> {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
    private readonly cipher: Cipher,
    private readonly settings: Settings,
    private readonly types: TypeCache,
  ) {}

  async execute({ id, show }: GetRejectedMessage): Promise<RejectedMessage> {
    const text = `SELECT ${COLUMNS}, CASE WHEN $2 THEN raw END AS raw FROM rejected_messages WHERE id = $1`;
    const values = [recordUuid(id), show.rawTo !== null];
    const [row] = await this.database.read((session) => session.query<Row>(text, values));
    if (!row) throw recordNotFound();
    const record = showRejected(row, this.cipher, show);
    await recordReading(this.store, [record], show);
    return show.rawTo === null ? record : { ...record, message_text: await this.textOf(row) };
  }

  private async textOf(row: Row): Promise<string | null> {
    const metadata = row.metadata && parseMetadata(this.cipher.open(row.metadata));
    const record = keptRecord(row, metadata, this.settings.kafkaAccountFrom, await this.types.current());
    return row.raw && messageText(this.cipher.open(row.raw), record);
  }
}

async function recordReading(store: EventStore, records: readonly RejectedMessage[], { rawTo }: Show): Promise<void> {
  const read = records.flatMap(({ id, account_id, raw }) =>
    typeof raw === 'string' ? { id, accountId: account_id } : [],
  );
  if (rawTo !== null) await recordRawBytesRead(store, rawTo, read);
}

export async function selectRejected(
  session: Session,
  filter: RejectedMessageQuery,
  cipher: Cipher,
  show: Show,
): Promise<RejectedMessagePage> {
  const values: unknown[] = [cursorUuid('rej', filter.cursor), filter.limit + 1, show.rawTo !== null];
  const rows = await session.query<Row & { fits: boolean }>(
    `SELECT ${COLUMNS}, fits, CASE WHEN $3 AND fits THEN raw END AS raw
     FROM (
       SELECT *, NOT $3::boolean OR coalesce(sum(length(raw)) OVER (ORDER BY id DESC), 0) <= ${MOST_RAW_BYTES} AS fits
       FROM rejected_messages WHERE id < $1 AND ${matching(filter, values)} ORDER BY id DESC LIMIT $2
     ) AS page
     ORDER BY id DESC`,
    values,
  );
  const fitting = rows.filter(({ fits }) => fits).length;
  const items = rows.map((row) => showRejected(row, cipher, show));
  return toPage(items, Math.min(filter.limit, fitting), (last) => last.id);
}

function showRejected(row: Row, cipher: Cipher, show: Show): RejectedMessage {
  const { status, reason, topic, partition, offset, account_id, job_id, batch_id, kept, created_at } = row;
  const metadata = row.metadata && parseMetadata(cipher.open(row.metadata));
  const content = show.rawTo !== null && {
    raw: row.raw && cipher.open(row.raw).toString('base64'),
    key: metadata?.key ?? null,
    headers: metadata?.headers ?? null,
    key_or_headers_cut_short: metadata?.cutShort ?? false,
  };
  return {
    id: fromUuid('rej', row.id),
    status,
    reason,
    topic,
    partition,
    offset,
    account_id,
    job_id,
    batch_id,
    message_id: row.message_id && fromUuid('msg', row.message_id),
    kept,
    ...content,
    timestamp: metadata?.time ? new Date(metadata.time) : null,
    created_at,
  };
}
