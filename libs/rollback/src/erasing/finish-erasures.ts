import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import type { MessageFacts } from '#deliveries';
import { eraseRejected, erasing, messagesOf, type Eraser } from '#erasure';
import { BulkWalk, CHUNK, dataOf, EventStore, readFirstEvents } from '#event-store';
import { Cipher, Database, firstUuidAt, Tasks, toUuid } from '#platform';
import { readRecordTimes } from '#rejected';
import { eraseBefore } from './repeat-erasure.js';

interface RepeatedErasure {
  accountId: string;
  before: Date;
  askedAt: Date;
  spared: boolean;
}

const BY: Eraser = { reason: 'requested', actor: 'system' };

/** Passes grow rarer, since most records are read again at once. Moving `due_at` keeps other processes off the row. */
const TAKE_NEXT = `
  UPDATE repeated_erasures SET began_at = coalesce(began_at, now()),
    due_at = now() + least(interval '1 hour', greatest(interval '1 second', (now() - began_at) / 4))
  WHERE account_id = (SELECT account_id FROM repeated_erasures WHERE due_at <= now() ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
  RETURNING account_id AS "accountId", before, asked_at AS "askedAt", spared`;
const NONE_SPARED = 'UPDATE repeated_erasures SET spared = false WHERE account_id = $1 AND began_at IS NOT NULL';
const END_IF_OLD = `DELETE FROM repeated_erasures WHERE account_id = $1 AND began_at < now() - interval '1 day'`;

/**
 * A message that is read or published again has a new id, so a repeated erasure knows it by its own time. It goes on for
 * a day, and then for as long as such a message is still due to be sent.
 */
@Injectable()
export class FinishErasures {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
    private readonly walk: BulkWalk,
    private readonly commands: CommandBus,
    private readonly cipher: Cipher,
    tasks: Tasks,
  ) {
    tasks.add({ name: 'repeating erasures', every: 2000, step: (stop) => this.passOverNext(stop) });
  }

  private async passOverNext(stop: AbortSignal): Promise<boolean> {
    const [erasure] = await this.database.run<RepeatedErasure>({ text: TAKE_NEXT });
    if (!erasure) return false;
    const values = [erasure.accountId];
    const oldSpared = erasure.spared && (await eraseBefore(this.commands, erasure.accountId, erasure.before));
    if (!oldSpared) await this.database.run({ text: NONE_SPARED, values });
    const newSpared = await this.eraseRecordedAgain(erasure, stop);
    await this.eraseRejectedAgain(erasure);
    if (!oldSpared && !newSpared) await this.database.run({ text: END_IF_OLD, values });
    return true;
  }

  /** Gives whether something is left. */
  private async eraseRecordedAgain(
    { accountId, before, askedAt }: RepeatedErasure,
    stop: AbortSignal,
  ): Promise<boolean> {
    let spared = false;
    await this.walk.run(
      {
        ...erasing(BY),
        chunks: () => this.olderThan(messagesOf(this.database, { accountId, since: askedAt }), before),
        onStep: ({ inUse }) => (spared ||= inUse),
      },
      { stop },
    );
    return spared || stop.aborted;
  }

  private async eraseRejectedAgain({ accountId, before, askedAt }: RepeatedErasure): Promise<void> {
    for (let after: string | undefined = firstUuidAt(askedAt); after;) {
      const page = { accountId, after, limit: CHUNK };
      const records: { id: string; time: number | null }[] = await this.database.list((session) =>
        readRecordTimes(session, this.cipher, page),
      );
      const ids = records.filter(({ time }) => time !== null && time < before.getTime()).map(({ id }) => id);
      if (ids.length > 0) await this.store.write((tx) => eraseRejected(tx, { before: tx.now, accountId, ids }, BY));
      after = records.at(-1)?.id;
    }
  }

  /** A message's facts are in the first event of its first delivery, which has its digits, or of its own stream. */
  private async *olderThan(chunks: AsyncIterable<string[]>, before: Date): AsyncGenerator<string[]> {
    for await (const ids of chunks) {
      const streams = ids.flatMap((id) => [id, `dlv_${toUuid(id)}`]);
      const events = await this.database.list((session) => readFirstEvents(session, streams));
      yield events.flatMap((event) => {
        const { message } = dataOf<{ message?: MessageFacts }>(event);
        return message && new Date(message.timestamp) < before ? `msg_${toUuid(event.stream)}` : [];
      });
    }
  }
}
