import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, type NewEvent } from '#event-store';
import { isObject } from '#event-types/pure';
import { idProblem, isAccountId, lastingReason, MESSAGE_LIMITS } from '#messages';
import { bulk, Cipher, newId, sha256Hex, toUuid, uuidOf } from '#platform';
import type { MessageRejectedFact } from './events.js';
import { keepMetadata, type RecordMetadata } from './record-metadata.js';
import { closedAmong, saveActions } from './rejected-rows.js';

export interface RejectedRecord extends Partial<RecordMetadata> {
  topic: string;
  partition: number;
  offset: string;
  raw: Buffer;
  /** It must quote no value of the record. */
  reason: string;
  /** The message's fields, out of any envelope, as far as they could be read. */
  fields: unknown;
}

/** Keeps each invalid Kafka record once, however often it is consumed. Gives how many were new. */
export class SetAsideRecords extends Command<number> {
  constructor(readonly records: readonly RejectedRecord[]) {
    super();
  }
}

const insertRejected = bulk(
  'insert-rejected',
  {
    id: 'uuid',
    record_key: 'uuid',
    created_at: 'timestamptz',
    topic: 'text',
    partition: 'int',
    record_offset: 'text',
    account_id: 'text',
    job_id: 'text',
    batch_id: 'text',
    reason: 'text',
    raw: 'bytea',
    metadata: 'bytea',
  },
  ({ rows }) => `
    INSERT INTO rejected_messages
      (id, record_key, created_at, topic, partition, "offset", account_id, job_id, batch_id, reason, raw, metadata)
    SELECT id, record_key, created_at, topic, partition, record_offset::bigint, account_id, job_id, batch_id, reason, raw,
      metadata
    FROM ${rows} ORDER BY record_key
    ON CONFLICT (record_key) DO NOTHING RETURNING encode(uuid_send(id), 'hex') AS id`,
);

interface Draft {
  row: Parameters<typeof insertRejected>[0][number];
  event: NewEvent & MessageRejectedFact;
}

type ReadableIds = Record<'account_id' | 'job_id' | 'batch_id', string | null>;

/** Whatever can be read of an invalid message, so that it is found by its account, job or batch. */
function readableIds(value: unknown): ReadableIds {
  const fields = isObject(value) ? value : {};
  const data = isObject(fields.data) ? fields.data : {};
  const readable = (id: unknown): string | null => (typeof id === 'string' && !idProblem(id) ? id : null);
  return {
    account_id: isAccountId(fields.account_id) ? fields.account_id : null,
    job_id: readable(data.job_id),
    batch_id: readable(data.batch_id),
  };
}

@CommandHandler(SetAsideRecords)
export class SetAsideRecordsHandler implements ICommandHandler<SetAsideRecords> {
  constructor(
    private readonly store: EventStore,
    private readonly cipher: Cipher,
  ) {}

  execute({ records }: SetAsideRecords): Promise<number> {
    return this.store.write(async (tx) => {
      const named = records.map((record) => ({ record, ids: readableIds(record.fields) }));
      const closed = await closedAmong(
        tx,
        named.map(({ ids }) => ids.account_id),
      );
      const drafts = named.map(({ record, ids }) => this.draft(record, ids, closed.has(ids.account_id), tx.now));
      const rows = await tx.query<{ id: string }>(insertRejected(drafts.map(({ row }) => row)));
      const inserted = new Set(rows.map(({ id }) => id));
      const events = drafts.flatMap(({ event }) => (inserted.has(toUuid(event.stream)) ? event : []));
      tx.append(events);
      // Nothing can be sent for a closed account, so its records are no work for anybody.
      const dismissals = events
        .filter(({ data }) => data.account_closed)
        .map(({ stream, accountId }) => ({
          record: { id: toUuid(stream), version: 1, status: 'open' as const, account_id: accountId },
          action: { type: 'RecordDismissed' as const, data: {} },
        }));
      saveActions(tx, dismissals, 'system');
      return inserted.size;
    });
  }

  private draft(record: RejectedRecord, ids: ReadableIds, accountClosed: boolean, now: Date): Draft {
    const { topic, partition, offset, key = null, headers = [], time = null } = record;
    const id = newId('rej', now);
    const lasting = lastingReason(record.reason);
    const reason = accountClosed ? lasting : record.reason;
    const kept = record.raw.subarray(0, MESSAGE_LIMITS.messageBytes);
    const digest = sha256Hex(kept);
    // With the digest, a topic that was deleted and made again does not hide a new record behind an old offset.
    const record_key = uuidOf(topic, String(partition), offset, digest);
    const sealed = accountClosed
      ? { raw: null, metadata: null }
      : {
          raw: this.cipher.seal(kept),
          metadata: this.cipher.seal(JSON.stringify(keepMetadata({ key, headers, time }))),
        };
    const data = { reason: lasting, topic, partition, offset, job_id: ids.job_id ?? undefined, raw_sha256: digest };
    return {
      row: { id, record_key, created_at: now, topic, partition, record_offset: offset, ...ids, reason, ...sealed },
      event: {
        stream: id,
        version: 1,
        type: 'MessageRejected',
        accountId: ids.account_id,
        occurredAt: now,
        actor: 'kafka',
        data: accountClosed ? { ...data, account_closed: true } : data,
      },
    };
  }
}
