import { Injectable } from '@nestjs/common';
import { EventBus } from '@nestjs/cqrs';
import { EventStore, type Append } from '#event-store';
import {
  arrivalOf,
  Intake,
  isCausedByMessages,
  lastingReason,
  MessagesRecorded,
  outcomesOf,
  OwnUrls,
  refusal,
  refuseUnreachableAccounts,
  type Outcome,
  type RecordPosition,
  type Validation,
} from '#messages';
import { arrayOf, Cipher, describeFieldErrors, halving, Settings } from '#platform';
import type { RejectedRecordAction } from './events.js';
import { keptRecord } from './kept-record.js';
import { parseMetadata } from './record-metadata.js';
import {
  closedAmong,
  KEPT,
  saveActions,
  type KeptState,
  type LockedRecord,
  type RejectedStatus,
} from './rejected-rows.js';
import { validateAgain } from './validate-again.js';

export interface Redrive {
  actor: string;
  /** Takes the place of the record's value. */
  correction?: object;
  dryRun?: boolean;
}

export interface RedriveResult {
  /** The record as it was found. */
  status: RejectedStatus;
  kept: KeptState;
  /** Null if it was not tried, being closed or having no whole value. */
  outcome: Outcome | null;
}

interface Row extends LockedRecord, RecordPosition {
  created_at: Date;
  kept: KeptState;
  raw: Buffer | null;
  metadata: Buffer | null;
}

const LOCK_RECORDS = `
  SELECT encode(uuid_send(id), 'hex') AS id, version, status, account_id, topic, partition, "offset"::text,
    created_at, metadata, ${KEPT} AS kept, CASE WHEN ${KEPT} = 'whole' THEN raw END AS raw
  FROM rejected_messages AS m WHERE id = ANY($1::uuid[]) ORDER BY m.id FOR UPDATE`;

/** Rolls back a dry run, which has done all that a real one does. */
class DryRunEnded extends Error {
  constructor(readonly results: RedriveResult[]) {
    super();
  }
}

function actionOf(outcome: Outcome, corrected: boolean, closed: boolean): RejectedRecordAction {
  if (outcome.status === 'rejected') {
    const reason = lastingReason(describeFieldErrors(outcome.errors));
    return { type: 'RecordRejectedAgain', data: { corrected, reason } };
  }
  const data = { corrected, outcome: outcome.status, message_id: outcome.id };
  return { type: 'RecordRedriven', data: closed ? { ...data, account_closed: true } : data };
}

/**
 * Takes rejected records in again. One transaction locks a record, records its message and closes it, so of two
 * redrives at once, even with different corrections, the second finds it closed.
 */
@Injectable()
export class Redriver {
  constructor(
    private readonly store: EventStore,
    private readonly intake: Intake,
    private readonly ownUrls: OwnUrls,
    private readonly cipher: Cipher,
    private readonly settings: Settings,
    private readonly eventBus: EventBus,
  ) {}

  /** Gives a result for each of the records that exists. */
  async redrive(uuids: string[], how: Redrive): Promise<RedriveResult[]> {
    const refused = new Map<string, Validation>();
    const found = await halving<string, RedriveResult | null>(uuids, {
      work: (some) => this.write(some, how),
      isCausedByItems: isCausedByMessages,
      setAside: (uuid, error) => {
        refused.set(uuid, { ok: false, errors: refusal(error) });
        return null;
      },
    });
    const results = found.filter((result) => result !== null);
    const takenIn = results.flatMap(({ outcome }) => (outcome && outcome.status !== 'rejected' ? outcome : []));
    if (!how.dryRun) this.eventBus.publish(new MessagesRecorded('redrive', takenIn));
    // What the database refused has been rolled back, so its event needs a transaction of its own.
    return refused.size === 0 ? results : [...results, ...(await this.write([...refused.keys()], how, refused))];
  }

  private async write(uuids: string[], how: Redrive, refused?: Map<string, Validation>): Promise<RedriveResult[]> {
    try {
      return await this.store.write(async (tx) => {
        const rows = await tx.query<Row>(LOCK_RECORDS, [arrayOf('uuid', uuids)]);
        const tried = rows.flatMap((row) => {
          const validation = row.status === 'open' && (refused?.get(row.id) ?? this.validate(row, how.correction));
          return validation ? { row, validation } : [];
        });
        const outcomes = await this.takeIn(tx, tried, how);
        const results = rows.map((row) => ({ status: row.status, kept: row.kept, outcome: outcomes.get(row) ?? null }));
        if (how.dryRun) throw new DryRunEnded(results);
        return results;
      });
    } catch (error) {
      if (error instanceof DryRunEnded) return error.results;
      throw error;
    }
  }

  private validate(row: Row, correction?: object): Validation | null {
    const metadata = row.metadata && parseMetadata(this.cipher.open(row.metadata));
    const record = keptRecord(row, metadata, this.settings.kafkaAccountFrom);
    return validateAgain({ ...record, value: row.raw && this.cipher.open(row.raw) }, correction);
  }

  private async takeIn(
    tx: Append,
    tried: readonly { row: Row; validation: Validation }[],
    { actor, correction }: Redrive,
  ): Promise<Map<Row, Outcome>> {
    const validations = await refuseUnreachableAccounts(
      tried.map(({ validation }) => validation),
      (statement) => tx.query(statement),
    );
    const arrivals = tried.flatMap(
      ({ row }, i) => arrivalOf(validations[i], { actor, source: row }, this.ownUrls) ?? [],
    );
    const outcomes = outcomesOf(validations, arrivals.length === 0 ? [] : await this.intake.recordIn(tx, arrivals));
    const closed = await closedAmong(
      tx,
      arrivals.map(({ message }) => message.accountId),
    );
    const actions = tried.flatMap(({ row, validation }, i) => {
      const outcome = outcomes[i];
      if (!outcome) return [];
      // The record now belongs to its message's account, so erasing that account's payloads reaches its bytes.
      const owner = validation.ok && outcome.status !== 'rejected' ? validation.message.accountId : null;
      const record = { ...row, account_id: owner ?? row.account_id };
      return { row, record, outcome, action: actionOf(outcome, correction !== undefined, closed.has(owner)) };
    });
    saveActions(tx, actions, actor);
    return new Map(actions.map(({ row, outcome }) => [row, outcome]));
  }
}
