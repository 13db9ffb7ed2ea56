import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { compareSettings } from '#accounts';
import { compareStats } from '#deliveries';
import {
  archivedUpTo,
  Comparison,
  EventStore,
  LONGEST_COMMAND_MS,
  ONE_SNAPSHOT,
  readEvents,
  readRollbacks,
  type Digest,
  type IdRange,
  type Rollback,
  type Section,
} from '#event-store';
import { compareHealth } from '#health';
import { Cipher, Clock, Database, errorMessage, Settings, type Transaction, UnavailableError } from '#platform';
import type { Checkpoint } from '../checkpoint/checkpoint.js';
import { Notary } from '../checkpoint/notary.js';
import { readTreeState } from '../checkpoint/stored-checkpoint.js';
import type { Trust } from '../checkpoint/trust.js';
import { Findings } from '../findings.js';
import { Archive } from '../history/archive.js';
import { History } from '../history/history.js';
import { type OnProgress, READ_MODEL, walk } from '../read-model/walk.js';
import { readWitnessedCheckpoint } from '../witnessed/witnessed-checkpoint.js';
import { checkCheckpoints } from './check-checkpoints.js';
import { checkEvents } from './check-events.js';
import { checkStoredValues } from './check-stored-values.js';
import { checkTiles } from './check-tiles.js';
import { rejectedMessagesSection } from './rejected-messages.js';

export interface DatabaseReport {
  checkpoint: Checkpoint;
  /** The latest cosigned checkpoint, if witnesses were demanded. */
  witnessed: Checkpoint | null;
  /** Events after the checkpoint's size are too new for the tree to vouch for. */
  lastPosition: number;
  /** Events up to this position were not checked again. */
  checkedAfter: number;
  /** Events up to this position are in the archive. */
  archivedUpTo: number;
  /** The times that the service noticed history going back, and went on. */
  rollbacks: Rollback[];
  /** The keys that signatures were checked against. With none, the checkpoint proves nothing. */
  publicKeys: readonly Buffer[];
  /** Wrong with the events, the tree or the checkpoint. */
  history: Findings;
  /** Wrong with payloads, responses, own URLs and rejected records. */
  values: Findings;
  /** Wrong with accounts, endpoints and keys, which `rebuild` leaves alone. */
  settings: Findings;
  /** Wrong with the read model, which `rebuild` puts right. */
  readModel: Findings;
  valuesMatched: number;
  valuesErased: number;
  /** False without ENCRYPTION_KEY: URLs, credentials and rejected records were not looked at. */
  sealedValuesChecked: boolean;
}

/** Checks the whole database and writes nothing. It takes no locks, so it can run beside the service. */
export class VerifyDatabase extends Query<DatabaseReport> {
  constructor(
    /** With no public keys, those of the settings are used. */
    readonly trust: Trust,
    readonly onProgress: OnProgress,
    /** Takes what the kept checkpoint covers as checked. */
    readonly onlyNew: boolean = false,
  ) {
    super();
  }
}

/** A forged event can hold anything, and must not keep the findings so far from being told. */
async function despiteForgery(report: DatabaseReport, what: string, compare: () => Promise<void>): Promise<void> {
  try {
    await compare();
  } catch (error) {
    if (error instanceof UnavailableError || report.history.count === 0) throw error;
    report.history.add(`Some ${what} could not be compared with their events: ${errorMessage(error)}.`);
  }
}

@QueryHandler(VerifyDatabase)
export class VerifyDatabaseHandler implements IQueryHandler<VerifyDatabase> {
  constructor(
    private readonly store: EventStore,
    private readonly database: Database,
    private readonly history: History,
    private readonly archive: Archive,
    private readonly notary: Notary,
    private readonly cipher: Cipher,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  async execute({ trust, onProgress, onlyNew }: VerifyDatabase): Promise<DatabaseReport> {
    // Read first, so that it cannot be newer than the checkpoint.
    const witnessed = trust.witnesses?.length ? await this.database.read(readWitnessedCheckpoint) : null;
    const state = await this.database.read(readTreeState);
    const after = onlyNew ? Math.min(trust.kept?.size ?? 0, state.checkpoint.size) : 0;
    const report: DatabaseReport = {
      checkedAfter: after,
      archivedUpTo: await this.database.read(archivedUpTo),
      rollbacks: await this.database.read(readRollbacks),
      checkpoint: state.checkpoint,
      witnessed,
      lastPosition: state.lastPosition,
      publicKeys: trust.publicKeys.length > 0 ? trust.publicKeys : this.notary.publicKeys,
      history: new Findings(),
      values: new Findings(),
      settings: new Findings(),
      readModel: new Findings(),
      valuesMatched: 0,
      valuesErased: 0,
      sealedValuesChecked: this.settings.encryptionKeys.length > 0,
    };
    await checkCheckpoints(
      this.history,
      { state, witnessed },
      { ...trust, publicKeys: report.publicKeys },
      report.history,
    );
    await checkEvents(this.database, this.archive, {
      state,
      after,
      findings: report.history,
      onProgress: (position) => onProgress('events against the tree', position),
    });
    await checkTiles(this.database, state.checkpoint, after, report.history);
    await this.checkSettings(report, onProgress);
    if (after === 0) await this.checkEverything(report, onProgress);
    else await this.checkStreams(report, onProgress, await this.timeAfter(after));
    return report;
  }

  /** All of them even when only what is new is checked, since a change behind the service's back leaves no event. */
  private checkSettings(report: DatabaseReport, onProgress: OnProgress): Promise<void> {
    const what = 'accounts, endpoints and keys';
    return despiteForgery(report, what, async () => {
      let events = 0;
      for await (const page of compareSettings(this.database, report.sealedValuesChecked ? this.cipher : null)) {
        for (const finding of page.unreadable) report.history.add(finding);
        for (const finding of page.drift) report.settings.add(finding);
        onProgress(what, (events += page.events));
      }
    });
  }

  /** A time before which no stream began after that position, as far as the database has such streams. */
  private async timeAfter(position: number): Promise<Date> {
    const [next] = await this.database.read((session) => readEvents(session, { after: position, limit: 1 }));
    return new Date((next?.occurredAt ?? this.clock.now()).getTime() - LONGEST_COMMAND_MS);
  }

  /** Gives the number of events that it folded. */
  private async checkStreams(report: DatabaseReport, onProgress: OnProgress, since?: Date): Promise<number> {
    let events = 0;
    for (const section of [...READ_MODEL, rejectedMessagesSection]) {
      const visit = (range: IdRange): Promise<void> =>
        despiteForgery(report, section.name, async () => {
          const folded = await this.checkRange(section, range, report);
          onProgress(section.name, (events += folded));
        });
      await walk(this.database, section, visit, since);
    }
    return events;
  }

  private async checkEverything(report: DatabaseReport, onProgress: OnProgress): Promise<void> {
    const events = await this.checkStreams(report, onProgress);
    await despiteForgery(report, 'archived rows', () =>
      this.archive.compareRemnants({
        repair: false,
        values: { findings: report.values, check: (tx, digests) => this.checkValues(tx, digests, report) },
        drift: report.readModel,
        unreadable: report.history,
        onProgress: (read) => onProgress('the archive', read),
      }),
    );
    onProgress('statistics', events);
    for await (const finding of compareStats(this.database, { repair: false })) report.readModel.add(finding);
    onProgress('health', events);
    await despiteForgery(report, 'health records', async () => {
      for (const finding of await compareHealth(this.database, { repair: false })) report.readModel.add(finding);
    });
  }

  /** Gives the number of events that it folded. */
  private async checkRange(section: Section, range: IdRange, report: DatabaseReport): Promise<number> {
    const comparison = await this.store.write(async (tx) => {
      tx.send(ONE_SNAPSHOT);
      const compared = new Comparison();
      await section.compare({ tx, locking: false }, range, compared);
      await this.checkValues(tx, compared.digests, report);
      return compared;
    });
    for (const finding of comparison.unreadable) report.history.add(finding);
    for (const finding of comparison.drift) report.readModel.add(finding);
    return comparison.events;
  }

  private async checkValues(tx: Transaction, digests: readonly Digest[], report: DatabaseReport): Promise<void> {
    const values = await checkStoredValues(tx, digests, report.sealedValuesChecked ? this.cipher : null);
    for (const finding of values.findings) report.values.add(finding);
    report.valuesMatched += values.matched;
    report.valuesErased += values.erased;
  }
}
