import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { BulkWalk, CHUNK, EventStore, type Append, type Pass } from '#event-store';
import { arrayOf, CommandOf, ConflictError, Database } from '#platform';
import { openRecords } from './open-records.js';
import type { DismissCount, RejectedSelection } from './rejected-actions.dto.js';
import { recordNotFound, recordUuid, saveActions, type LockedRecord } from './rejected-rows.js';

/** Closes a rejected record without taking it in. Dismissing it again changes nothing. */
export class DismissRecord extends CommandOf<{ id: string; actor: string }>() {}

/** Closes the open records that match, a short transaction at a time. */
export class DismissRecords extends CommandOf<{ selection: RejectedSelection; actor: string }, DismissCount>() {}

function findRecords({ tx, locking }: Pass, uuids: readonly string[]): Promise<LockedRecord[]> {
  return tx.query<LockedRecord>(
    `SELECT encode(uuid_send(id), 'hex') AS id, version, status, account_id FROM rejected_messages AS m
     WHERE id = ANY($1::uuid[]) ORDER BY m.id ${locking ? 'FOR UPDATE' : ''}`,
    [arrayOf('uuid', uuids)],
  );
}

const isOpen = ({ status }: LockedRecord): boolean => status === 'open';

/** Dismisses those of these locked records that are open. */
export function dismiss(tx: Append, records: readonly LockedRecord[], actor: string): void {
  const action = { type: 'RecordDismissed', data: {} } as const;
  const actions = records.filter(isOpen).map((record) => ({ record, action }));
  saveActions(tx, actions, actor);
}

/** Dismisses a chunk of a closed account's records, so that they can be archived. Says whether there were any. */
export async function dismissOpenRecords(tx: Append, accountId: string, actor: string): Promise<boolean> {
  const text = `SELECT encode(uuid_send(id), 'hex') AS id FROM rejected_messages WHERE account_id = $1 AND status = 'open' LIMIT 200`;
  const ids = (await tx.query<{ id: string }>(text, [accountId])).map(({ id }) => id);
  if (ids.length > 0) dismiss(tx, await findRecords({ tx, locking: true }, ids), actor);
  return ids.length > 0;
}

@CommandHandler(DismissRecord)
export class DismissRecordHandler implements ICommandHandler<DismissRecord> {
  constructor(private readonly store: EventStore) {}

  execute({ id, actor }: DismissRecord): Promise<void> {
    return this.store.write(async (tx) => {
      const [record] = await findRecords({ tx, locking: true }, [recordUuid(id)]);
      if (!record) throw recordNotFound();
      if (record.status === 'redriven')
        throw new ConflictError('The record has been redriven, so it is closed already.');
      dismiss(tx, [record], actor);
    });
  }
}

@CommandHandler(DismissRecords)
export class DismissRecordsHandler implements ICommandHandler<DismissRecords> {
  constructor(
    private readonly database: Database,
    private readonly walk: BulkWalk,
  ) {}

  execute({ selection, actor }: DismissRecords): Promise<DismissCount> {
    return this.walk.run<string, LockedRecord>(
      {
        chunks: (asOf) => openRecords(this.database, selection, asOf, CHUNK),
        plan: async (pass, uuids) => (await findRecords(pass, uuids)).filter(isOpen),
        apply: (tx, records) => dismiss(tx, records, actor),
      },
      selection,
    );
  }
}
