import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, type NewEvent } from '#event-store';
import { bulk, Cipher, newId, sha256Hex, toUuid, uuidOf } from '#platform';
import type { MessageRejectedFact } from '../domain/events.js';
import { MESSAGE_LIMITS } from '../domain/message.js';
import { idProblem, isAccountId, isObject } from '../domain/validate-message.js';
import { keepMetadata, type RecordMetadata } from '../rejected/record-metadata.js';

export interface RejectedRecord extends Partial<RecordMetadata> {
  topic: string;
  partition: number;
  offset: string;
  raw: Buffer;
  /** Kept in history, so it must not quote the record. */
  reason: string;
  /** The record as JSON, if it got that far. */
  value?: unknown;
}

/** Keeps each invalid Kafka record once, however often it is consumed. Gives how many were new. */
export class SetAsideRecords extends Command<number> {
  constructor(readonly records: readonly RejectedRecord[]) {
    super();
  }
}

export class RecordsSetAside {
  constructor(readonly records: readonly RejectedRecord[]) {}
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

/** Whatever can be read of an invalid message, so that it is found by its account, job or batch. */
function readableIds(value: unknown): Record<'account_id' | 'job_id' | 'batch_id', string | null> {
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
      const rows = records.map(
        ({ topic, partition, offset, raw, reason, value, key = null, headers = [], time = null }) => {
          const kept = raw.subarray(0, MESSAGE_LIMITS.messageBytes);
          const digest = sha256Hex(kept);
          // With the digest, a topic that was deleted and made again does not hide a new record behind an old offset.
          const record_key = uuidOf(topic, String(partition), offset, digest);
          const where = { topic, partition, record_offset: offset };
          const metadata = this.cipher.seal(JSON.stringify(keepMetadata({ key, headers, time })));
          const what = { ...readableIds(value), reason, raw: this.cipher.seal(kept), metadata, digest };
          return { id: newId('rej', tx.now), record_key, created_at: tx.now, ...where, ...what };
        },
      );
      const inserted = new Set((await tx.query<{ id: string }>(insertRejected(rows))).map((row) => row.id));
      tx.append(
        rows
          .filter((row) => inserted.has(toUuid(row.id)))
          .map(
            ({
              id,
              topic,
              partition,
              record_offset,
              account_id,
              job_id,
              reason,
              digest,
            }): NewEvent & MessageRejectedFact => ({
              stream: id,
              version: 1,
              type: 'MessageRejected',
              accountId: account_id,
              occurredAt: tx.now,
              actor: 'kafka',
              data: {
                reason,
                topic,
                partition,
                offset: record_offset,
                job_id: job_id ?? undefined,
                raw_sha256: digest,
              },
            }),
          ),
      );
      tx.announce(new RecordsSetAside(records));
      return inserted.size;
    });
  }
}
