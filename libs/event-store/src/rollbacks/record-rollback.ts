import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Log, uuidOf, type Session } from '#platform';
import { lastSegment } from '../archive/segments.js';
import { EventStore, LONGEST_COMMAND_MS, type Append } from '../event-store.js';
import { readEvents } from '../read-events.js';
import type { OffsetsReadAgain, RollbackEvent, RollbackFacts, SeenCheckpoint } from './events.js';
import { readRollbacks } from './read-rollbacks.js';
import { beginRollback, evolveRollback, newFacts, type Rollback } from './rollback.js';

/**
 * For `restored` with no logs, which has no time to go by. A failover leads to another server, and a restore to another
 * server or to tables that were made again.
 */
const IDENTIFY_DATABASE = `
  SELECT concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()), current_database(), 'events'::regclass::oid) AS name`;

export interface RollbackEvidence {
  /** When something that is now lost was still in the database. */
  seenAt?: Date;
  /** When something that the database still holds was written. */
  heldAt?: Date;
  position?: number;
  checkpoint?: SeenCheckpoint;
  offsets?: OffsetsReadAgain[];
  pausedAccounts?: string[];
}

/** Records a rollback once, however many report it. A later report adds only what is new. */
export class RecordRollback extends Command<Rollback> {
  constructor(
    readonly evidence: RollbackEvidence,
    /** `restored` prints its own account. */
    readonly isLogged = true,
  ) {
    super();
  }
}

async function timeOfLastEvent(session: Session, until: Date | undefined): Promise<Date> {
  const [event] = await readEvents(session, { until, order: 'desc', limit: 1 });
  return event?.occurredAt ?? (await lastSegment(session))?.newestAt ?? new Date(LONGEST_COMMAND_MS);
}

async function factsOf(session: Session, evidence: RollbackEvidence, isFirst: boolean): Promise<RollbackFacts> {
  const { seenAt, heldAt, position, checkpoint } = evidence;
  // All that was appended since the rollback is later than `seenAt`, so the last event before that time outlived it.
  const held = heldAt ?? (seenAt || isFirst ? await timeOfLastEvent(session, seenAt) : null);
  return {
    publish_again_since: held ? new Date(held.getTime() - LONGEST_COMMAND_MS).toISOString() : undefined,
    last_position: Math.max(position ?? 0, checkpoint?.size ?? 0),
    last_checkpoint: checkpoint && { size: checkpoint.size, root: checkpoint.root },
    offsets: evidence.offsets,
    paused_accounts: evidence.pausedAccounts,
  };
}

/** The rollback as it stands with this evidence, and the event that would say so, if any is needed. Writes nothing. */
export async function decideRollback(
  session: Session,
  evidence: RollbackEvidence,
  now: Date,
): Promise<{ rollback: Rollback; event: RollbackEvent | null }> {
  const [row] = await session.query<{ name: string }>(IDENTIFY_DATABASE);
  const database = uuidOf(row?.name ?? '');
  const { seenAt } = evidence;
  const recorded = await readRollbacks(session);
  // What is missing now, and was seen before a rollback on record, was lost by that rollback.
  const same = seenAt
    ? recorded.find(({ detectedAt }) => detectedAt > seenAt)
    : recorded.findLast((rollback) => rollback.database === database);

  const known = same ?? beginRollback(`rbk_${randomUUID().replaceAll('-', '')}`, database, now);
  const facts = newFacts(known, await factsOf(session, evidence, !same));
  if (same && Object.keys(facts).length === 0) return { rollback: same, event: null };
  return {
    rollback: evolveRollback(known, facts),
    event: same
      ? { type: 'RollbackFactsAdded', data: facts }
      : { type: 'HistoryRolledBack', data: { ...facts, database } },
  };
}

@CommandHandler(RecordRollback)
export class RecordRollbackHandler implements ICommandHandler<RecordRollback> {
  private readonly logged = new Set<string>();

  constructor(
    private readonly store: EventStore,
    private readonly log: Log,
  ) {}

  async execute({ evidence, isLogged }: RecordRollback): Promise<Rollback> {
    const rollback = await this.store.write((tx) => record(tx, evidence));
    if (isLogged && !this.logged.has(rollback.id)) {
      this.logged.add(rollback.id);
      this.log.error(
        {
          rollback_id: rollback.id,
          publish_again_since: rollback.publishAgainSince,
          last_position: rollback.lastPosition,
        },
        'history was rolled back: run `pdfrelay-webhooks restored` with the logs, and have HTTP producers publish again',
      );
    }
    return rollback;
  }
}

async function record(tx: Append, evidence: RollbackEvidence): Promise<Rollback> {
  tx.send({ text: `SELECT pg_advisory_xact_lock(hashtext('pdfrelay-webhooks rollbacks'))` });
  const { rollback, event } = await decideRollback(tx, evidence, tx.now);
  const { id: stream, version } = rollback;
  if (event) tx.append([{ ...event, stream, version, accountId: null, occurredAt: tx.now, actor: 'system' }]);
  return rollback;
}
