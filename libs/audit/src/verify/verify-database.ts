import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { compareStats } from '#deliveries';
import { EventStore, type IdRange, type Section } from '#event-store';
import { compareHealth } from '#health';
import { Cipher, Database, errorMessage, Settings, UnavailableError } from '#platform';
import { agreesWithNote, type Checkpoint, headOf, isSigned, whyUntrusted } from '../checkpoint/checkpoint.js';
import { Notary } from '../checkpoint/notary.js';
import { readTreeState, type TreeState } from '../checkpoint/stored-checkpoint.js';
import { compareWithKept, type Trust } from '../checkpoint/trust.js';
import { Findings } from '../findings.js';
import { type OnProgress, READ_MODEL, walk } from '../read-model/walk.js';
import { parse32Bytes } from '../tree/hashes.js';
import { checkEvents } from './check-events.js';
import { checkStoredValues } from './check-stored-values.js';
import { checkTiles, storedRoot } from './check-tiles.js';
import { rejectedMessagesSection } from './rejected-messages.js';

export interface DatabaseReport {
  checkpoint: Checkpoint;
  /** Events after the checkpoint's size are too new for the tree to vouch for. */
  lastPosition: number;
  /** The keys that signatures were checked against. With none, the checkpoint proves nothing. */
  publicKeys: readonly Buffer[];
  /** Wrong with the events, the tree or the checkpoint. */
  history: Findings;
  /** Wrong with payloads, responses, own URLs and rejected records. */
  values: Findings;
  /** Wrong with the read model, which `rebuild` puts right. */
  readModel: Findings;
  valuesMatched: number;
  valuesErased: number;
  /** False without ENCRYPTION_KEY: own URLs and rejected records were not looked at. */
  sealedValuesChecked: boolean;
}

/** Checks the whole database and writes nothing. It takes no locks, so it can run beside the service. */
export class VerifyDatabase extends Query<DatabaseReport> {
  constructor(
    /** With no public keys, those of the settings are used. */
    readonly trust: Trust,
    readonly onProgress: OnProgress,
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
    private readonly notary: Notary,
    private readonly cipher: Cipher,
    private readonly settings: Settings,
  ) {}

  async execute({ trust, onProgress }: VerifyDatabase): Promise<DatabaseReport> {
    const state = await this.database.read(readTreeState);
    const report: DatabaseReport = {
      checkpoint: state.checkpoint,
      lastPosition: state.lastPosition,
      publicKeys: trust.publicKeys.length > 0 ? trust.publicKeys : this.notary.publicKeys,
      history: new Findings(),
      values: new Findings(),
      readModel: new Findings(),
      valuesMatched: 0,
      valuesErased: 0,
      sealedValuesChecked: this.settings.encryptionKeys.length > 0,
    };
    await this.checkCheckpoint(state, { publicKeys: report.publicKeys, kept: trust.kept }, report.history);
    await checkEvents(this.database, state, report.history, (position) =>
      onProgress('events against the tree', position),
    );
    await checkTiles(this.database, state.checkpoint, report.history);
    await this.checkFolds(report, onProgress);
    return report;
  }

  private async checkCheckpoint(state: TreeState, { publicKeys, kept }: Trust, findings: Findings): Promise<void> {
    const { checkpoint, lastPosition } = state;
    // With no key to trust, all that can be asked is that the checkpoint is sound by its own account.
    const keys = publicKeys.length > 0 ? publicKeys : [parse32Bytes(checkpoint.public_key ?? '') ?? []].flat();
    const needsNoSignature = !isSigned(checkpoint) && (publicKeys.length === 0 || lastPosition === 0);
    const untrusted = needsNoSignature && agreesWithNote(checkpoint) ? null : whyUntrusted(checkpoint, keys);
    if (untrusted) findings.add(`The stored checkpoint ${untrusted}.`);
    if (!kept) return;
    const root = await storedRoot(this.database, Math.min(kept.size, checkpoint.size));
    const finding = compareWithKept(kept, checkpoint.size, keys, () => root?.equals(headOf(kept).root) ?? false);
    if (finding) findings.add(finding);
  }

  private async checkFolds(report: DatabaseReport, onProgress: OnProgress): Promise<void> {
    let events = 0;
    for (const section of [...READ_MODEL, rejectedMessagesSection]) {
      await walk(this.database, section, (range) =>
        despiteForgery(report, section.name, async () => {
          const folded = await this.checkRange(section, range, report);
          onProgress(section.name, (events += folded));
        }),
      );
    }
    onProgress('statistics', events);
    for await (const finding of compareStats(this.database, { repair: false })) report.readModel.add(finding);
    onProgress('health', events);
    await despiteForgery(report, 'health records', async () => {
      for (const finding of await compareHealth(this.database, { repair: false })) report.readModel.add(finding);
    });
  }

  /** Gives the number of events that it folded. */
  private async checkRange(section: Section, range: IdRange, report: DatabaseReport): Promise<number> {
    const cipher = report.sealedValuesChecked ? this.cipher : null;
    const { comparison, values } = await this.store.write(async (tx) => {
      tx.send({ text: 'SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY' });
      const comparison = await section.compare({ tx, locking: false }, range);
      return { comparison, values: await checkStoredValues(tx, comparison.digests, cipher) };
    });
    for (const finding of comparison.unreadable) report.history.add(finding);
    for (const finding of comparison.drift) report.readModel.add(finding);
    for (const finding of values.findings) report.values.add(finding);
    report.valuesMatched += values.matched;
    report.valuesErased += values.erased;
    return comparison.events;
  }
}
