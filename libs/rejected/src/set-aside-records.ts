import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { readAccounts } from '#accounts';
import { EventStore, type NewEvent } from '#event-store';
import { idProblem, isAccountId, lastingReason, MESSAGE_LIMITS } from '#messages';
import { bulk, Cipher, isObject, newId, sha256Hex, toUuid, uuidOf } from '#platform';
import { dismiss } from './dismiss-records.js';
import type { MessageRejectedFact } from './events.js';
import { keepMetadata, type RecordMetadata } from './record-metadata.js';
import type { LockedRecord } from './rejected-rows.js';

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

/** Whose a record may be that names no account in a form that can be read: its text's, or else its key's. */
function hintsOf({ raw, key }: RejectedRecord): string[] {
  const text = raw.toString('latin1', 0, MESSAGE_LIMITS.messageBytes);
  return [/"account_?id"\s*:\s*"([^"]{1,128})"/i.exec(text)?.[1], key?.toString('latin1', 0, 129)].filter(isAccountId);
}

@CommandHandler(SetAsideRecords)
export class SetAsideRecordsHandler implements ICommandHandler<SetAsideRecords> {
  constructor(
    private readonly store: EventStore,
    private readonly cipher: Cipher,
  ) {}

  execute({ records }: SetAsideRecords): Promise<number> {
    return this.store.write(async (tx) => {
      const named = records.map((record) => {
        const ids = readableIds(record.fields);
        return { record, ids, candidates: ids.account_id ? [ids.account_id] : hintsOf(record) };
      });
      const accounts = await readAccounts(
        tx,
        named.flatMap(({ candidates }) => candidates),
      );
      const drafts = named.map(({ record, ids, candidates }) => {
        // A hint counts only if there is such an account, whose closing or retention then reaches the record.
        const account_id = ids.account_id ?? candidates.find((id) => accounts.has(id)) ?? null;
        return this.draft(record, { ...ids, account_id }, accounts.get(account_id)?.closed === true, tx.now);
      });
      const rows = await tx.query<{ id: string }>(insertRejected(drafts.map(({ row }) => row)));
      const inserted = new Set(rows.map(({ id }) => id));
      const events = drafts.flatMap(({ event }) => (inserted.has(toUuid(event.stream)) ? event : []));
      tx.append(events);
      // Nothing can be sent for a closed account, so its records are no work for anybody.
      const ofClosed = events.flatMap(({ stream, accountId, data }): LockedRecord | [] =>
        data.account_closed ? { id: toUuid(stream), version: 1, status: 'open', account_id: accountId } : [],
      );
      dismiss(tx, ofClosed, 'system');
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
