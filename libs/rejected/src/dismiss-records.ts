import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, type Append } from '#event-store';
import { arrayOf, CommandOf, ConflictError } from '#platform';
import { OpenRecords } from './open-records.js';
import type { DismissCount, RejectedSelection } from './rejected-actions.dto.js';
import { recordNotFound, recordUuid, saveActions, type LockedRecord } from './rejected-rows.js';

const CHUNK = 1000;

/** Closes a rejected record without taking it in. Dismissing it again changes nothing. */
export class DismissRecord extends CommandOf<{ id: string; actor: string }>() {}

/** Closes the open records that match, a short transaction at a time. */
export class DismissRecords extends CommandOf<{ selection: RejectedSelection; actor: string }, DismissCount>() {}

/** Dismisses those of the records that are open. Gives all of them as they were before. */
async function dismiss(tx: Append, uuids: readonly string[], actor: string): Promise<LockedRecord[]> {
  const records = await tx.query<LockedRecord>(
    `SELECT encode(uuid_send(id), 'hex') AS id, version, status, account_id FROM rejected_messages AS m
     WHERE id = ANY($1::uuid[]) ORDER BY m.id FOR UPDATE`,
    [arrayOf('uuid', uuids)],
  );
  const open = records.filter(({ status }) => status === 'open');
  saveActions(
    tx,
    open.map((record) => ({ record, action: { type: 'RecordDismissed', data: {} } })),
    actor,
  );
  return records;
}

/** Dismisses a chunk of a closed account's records, so that they can be archived. Says whether there were any. */
export async function dismissOpenRecords(tx: Append, accountId: string, actor: string): Promise<boolean> {
  const text = `SELECT encode(uuid_send(id), 'hex') AS id FROM rejected_messages WHERE account_id = $1 AND status = 'open' LIMIT 200`;
  const ids = (await tx.query<{ id: string }>(text, [accountId])).map(({ id }) => id);
  return ids.length > 0 && (await dismiss(tx, ids, actor)).length > 0;
}

@CommandHandler(DismissRecord)
export class DismissRecordHandler implements ICommandHandler<DismissRecord> {
  constructor(private readonly store: EventStore) {}

  async execute({ id, actor }: DismissRecord): Promise<void> {
    const uuid = recordUuid(id);
    const [record] = await this.store.write((tx) => dismiss(tx, [uuid], actor));
    if (!record) throw recordNotFound();
    if (record.status === 'redriven') throw new ConflictError('The record has been redriven, so it is closed already.');
  }
}

@CommandHandler(DismissRecords)
export class DismissRecordsHandler implements ICommandHandler<DismissRecords> {
  constructor(
    private readonly store: EventStore,
    private readonly openRecords: OpenRecords,
  ) {}

  execute({ selection, actor }: DismissRecords): Promise<DismissCount> {
    return this.openRecords.walk(selection, CHUNK, async (uuids) => {
      if (selection.dry_run) return uuids.length;
      const records = await this.store.write((tx) => dismiss(tx, uuids, actor));
      return records.filter(({ status }) => status === 'open').length;
    });
  }
}
