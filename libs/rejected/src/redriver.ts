import { Injectable, Optional } from '@nestjs/common';
import { readAccounts } from '#accounts';
import { EventStore, type Append } from '#event-store';
import { TypeCache, type MessageTypes } from '#event-types';
import {
  arrivalOf,
  Intake,
  isCausedByMessages,
  lastingReason,
  IntakeMetrics,
  misfitsAmong,
  outcomesOf,
  OwnUrls,
  refusal,
  refuseUnreachableAccounts,
  SchemaRegistry,
  type Decoded,
  type Outcome,
  type RecordPosition,
  type Validation,
} from '#messages';
import { arrayOf, Cipher, Database, describeFieldErrors, halving, Settings } from '#platform';
import type { RejectedRecordAction } from './events.js';
import { keptRecord, type KeptRecord } from './kept-record.js';
import { parseMetadata } from './record-metadata.js';
import { KEPT, saveActions, type KeptState, type LockedRecord, type RejectedStatus } from './rejected-rows.js';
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
  validation?: Validation;
}

interface Row extends LockedRecord, RecordPosition {
  created_at: Date;
  kept: KeptState;
  raw: Buffer | null;
  metadata: Buffer | null;
}

const READ_RECORDS = `
  SELECT encode(uuid_send(id), 'hex') AS id, version, status, account_id, topic, partition, "offset"::text,
    created_at, metadata, ${KEPT} AS kept, CASE WHEN ${KEPT} = 'whole' THEN raw END AS raw
  FROM rejected_messages AS m WHERE id = ANY($1::uuid[]) ORDER BY m.id`;

/** By the record's id. */
type Decodings = ReadonlyMap<string, Decoded>;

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
    private readonly database: Database,
    private readonly intake: Intake,
    private readonly ownUrls: OwnUrls,
    private readonly cipher: Cipher,
    private readonly settings: Settings,
    private readonly types: TypeCache,
    private readonly registry: SchemaRegistry,
    @Optional() private readonly metrics?: IntakeMetrics,
  ) {}

  /** Gives a result for each of the records that exists. */
  async redrive(uuids: string[], how: Redrive): Promise<RedriveResult[]> {
    const refused = new Map<string, Validation>();
    const decoded = await this.decode(uuids, how);
    const found = await halving<string, RedriveResult | null>(uuids, {
      work: (some) => this.write(some, how, decoded),
      isCausedByItems: isCausedByMessages,
      setAside: (uuid, error) => {
        refused.set(uuid, { ok: false, errors: refusal(error) });
        return null;
      },
    });
    const results = found.filter((result) => result !== null);
    const takenIn = results.flatMap(({ outcome, validation }) =>
      validation && outcome && outcome.status !== 'rejected' ? { outcome, validation } : [],
    );
    const outcomes = takenIn.map(({ outcome }) => outcome);
    const misfits = misfitsAmong(
      takenIn.map(({ validation }) => validation),
      outcomes,
    );
    if (!how.dryRun) this.metrics?.count('redrive', outcomes, misfits);
    // What the database refused has been rolled back, so its event needs a transaction of its own.
    return refused.size === 0
      ? results
      : [...results, ...(await this.write([...refused.keys()], how, decoded, refused))];
  }

  private async write(
    uuids: string[],
    how: Redrive,
    decoded: Decodings,
    refused?: Map<string, Validation>,
  ): Promise<RedriveResult[]> {
    try {
      return await this.store.write(async (tx) => {
        const rows = await tx.query<Row>(`${READ_RECORDS} FOR UPDATE`, [arrayOf('uuid', uuids)]);
        const types = await this.types.current(tx);
        const tried = rows.flatMap((row) => {
          const validation =
            row.status === 'open' &&
            (refused?.get(row.id) ?? this.validate(row, types, decoded.get(row.id), how.correction));
          return validation ? { row, validation } : [];
        });
        const outcomes = await this.takeIn(tx, tried, how);
        const results = rows.map((row) => ({
          status: row.status,
          kept: row.kept,
          outcome: outcomes.get(row) ?? null,
          validation: tried.find((one) => one.row === row)?.validation,
        }));
        if (how.dryRun) throw new DryRunEnded(results);
        return results;
      });
    } catch (error) {
      if (error instanceof DryRunEnded) return error.results;
      throw error;
    }
  }

  /** Records that were set aside while no registry could read them. It is asked before any lock is taken. */
  private async decode(uuids: string[], { correction }: Redrive): Promise<Decodings> {
    const decoded = new Map<string, Decoded>();
    if (!this.registry.isSet || correction) return decoded;
    for (const row of await this.database.run<Row>({ text: READ_RECORDS, values: [arrayOf('uuid', uuids)] })) {
      if (row.status !== 'open' || !row.raw) continue;
      const { key } = this.open(row, await this.types.assumed());
      decoded.set(row.id, await this.registry.decode({ key, value: this.cipher.open(row.raw) }));
    }
    return decoded;
  }

  private open(row: Row, types: MessageTypes): KeptRecord {
    const metadata = row.metadata && parseMetadata(this.cipher.open(row.metadata));
    return keptRecord(row, metadata, this.settings.kafkaAccountFrom, types);
  }

  private validate(row: Row, types: MessageTypes, decoded?: Decoded, correction?: object): Validation | null {
    const value = row.raw && this.cipher.open(row.raw);
    return validateAgain({ ...this.open(row, types), value, ...(value && decoded) }, correction);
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
    const accounts = await readAccounts(
      tx,
      arrivals.map(({ message }) => message.accountId),
    );
    const actions = tried.flatMap(({ row, validation }, i) => {
      const outcome = outcomes[i];
      if (!outcome) return [];
      // The record now belongs to its message's account, so erasing that account's payloads reaches its bytes.
      const owner = validation.ok && outcome.status !== 'rejected' ? validation.message.accountId : null;
      const record = { ...row, account_id: owner ?? row.account_id };
      return {
        row,
        record,
        outcome,
        action: actionOf(outcome, correction !== undefined, accounts.get(owner)?.closed === true),
      };
    });
    saveActions(tx, actions, actor);
    return new Map(actions.map(({ row, outcome }) => [row, outcome]));
  }
}
