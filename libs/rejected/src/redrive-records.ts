import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { BulkWalk } from '#event-store';
import type { Outcome } from '#messages';
import { CommandOf, ConflictError, Database } from '#platform';
import { openRecords } from './open-records.js';
import { Redriver } from './redriver.js';
import type { RedriveCount, RejectedSelection } from './rejected-actions.dto.js';
import { recordNotFound, recordUuid } from './rejected-rows.js';

/** A transaction holds the values of its records, each up to 256 KiB. */
const CHUNK = 100;

/** Takes a rejected record in again, as it is or corrected. Unless it is rejected again, that closes it. */
export class RedriveRecord extends CommandOf<{ id: string; correction?: object; actor: string }, Outcome>() {}

/** Redrives the open records that match as they are, oldest first. Interrupted, it can be run again. */
export class RedriveRecords extends CommandOf<{ selection: RejectedSelection; actor: string }, RedriveCount>() {}

@CommandHandler(RedriveRecord)
export class RedriveRecordHandler implements ICommandHandler<RedriveRecord> {
  constructor(private readonly redriver: Redriver) {}

  async execute({ id, correction, actor }: RedriveRecord): Promise<Outcome> {
    const [result] = await this.redriver.redrive([recordUuid(id)], { actor, correction });
    if (!result) throw recordNotFound();
    const { status, kept, outcome } = result;
    if (outcome) return outcome;
    if (status !== 'open') throw new ConflictError(`The record has been ${status}. Only an open one can be redriven.`);
    const why = kept === 'erased' ? "The record's bytes have been erased" : 'Only the first 256 KiB of it were kept';
    throw new ConflictError(`${why}, so it cannot be redriven as it is. Give the whole message as "message".`);
  }
}

@CommandHandler(RedriveRecords)
export class RedriveRecordsHandler implements ICommandHandler<RedriveRecords> {
  constructor(
    private readonly redriver: Redriver,
    private readonly database: Database,
    private readonly walk: BulkWalk,
  ) {}

  async execute({ selection, actor }: RedriveRecords): Promise<RedriveCount> {
    const outcomes = { accepted: 0, skipped: 0, duplicate: 0, rejected: 0, incomplete: 0 };
    const chunks = (asOf: Date): AsyncIterable<string[]> => openRecords(this.database, selection, asOf, CHUNK);
    const counted = await this.walk.over(chunks, selection, async (uuids) => {
      const results = await this.redriver.redrive(uuids, { actor, dryRun: selection.dry_run });
      const open = results.filter(({ status }) => status === 'open');
      for (const { outcome } of open) outcomes[outcome?.status ?? 'incomplete']++;
      return open.length;
    });
    return { ...counted, outcomes };
  }
}
