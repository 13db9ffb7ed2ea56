import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { compareStats } from '#deliveries';
import { EventStore, holdOffDeletion, Comparison, type IdRange, type Section } from '#event-store';
import { compareHealth } from '#health';
import { Database, postgresError } from '#platform';
import { readTreeState } from '../checkpoint/stored-checkpoint.js';
import { Findings } from '../findings.js';
import { Archive } from '../history/archive.js';
import { checkEvents } from '../verify/check-events.js';
import { type OnProgress, READ_MODEL, walk } from './walk.js';

const UNIQUE_VIOLATION = '23505';
const MOST_TRIES = 5;

export type RebuildReport = Rebuilt | { outcome: 'refused'; damage: Findings };

interface Rebuilt {
  outcome: 'rebuilt';
  events: number;
  /** Rows that were written or removed. */
  repaired: Findings;
  /** Streams that could not be folded. */
  unreadable: Findings;
}

/**
 * Makes the read model what the events give. It works in place, a short transaction at a time under
 * the live path's own locks, and writes only rows that differ, so it can run beside the service and stop anywhere.
 */
export class Rebuild extends Command<RebuildReport> {
  constructor(
    /** Go on even though events are missing or differ from the tree. A lost success is then sent again. */
    readonly force: boolean,
    readonly onProgress: OnProgress,
  ) {
    super();
  }
}

@CommandHandler(Rebuild)
export class RebuildHandler implements ICommandHandler<Rebuild> {
  constructor(
    private readonly store: EventStore,
    private readonly database: Database,
    private readonly archive: Archive,
  ) {}

  async execute({ force, onProgress }: Rebuild): Promise<RebuildReport> {
    if (!force) {
      const damage = new Findings();
      const state = await this.database.read(readTreeState);
      await checkEvents(this.database, this.archive, {
        state,
        after: 0,
        findings: damage,
        onProgress: (position) => onProgress('events against the tree', position),
      });
      if (damage.count > 0) return { outcome: 'refused', damage };
    }
    const [repaired, unreadableInArchive] = [new Findings(), new Findings()];
    let archived = 0;
    // First, because batches, dedup keys and statistics all go on from what archived streams have left behind.
    await this.archive.compareRemnants({
      repair: true,
      drift: repaired,
      unreadable: unreadableInArchive,
      onProgress: (events) => onProgress('the archive', (archived = events)),
    });
    const first = await this.pass(repaired, onProgress);
    const { events: live, unreadable } = first.unsettled ? await this.pass(repaired, onProgress) : first;
    const events = archived + live;
    for (const finding of unreadableInArchive.listed) unreadable.add(finding);
    onProgress('statistics', events);
    for await (const finding of compareStats(this.database, { repair: true })) repaired.add(finding);
    onProgress('health', events);
    for (const finding of await compareHealth(this.database, { repair: true })) repaired.add(finding);
    return { outcome: 'rebuilt', events, repaired, unreadable };
  }

  private async pass(
    repaired: Findings,
    onProgress: OnProgress,
  ): Promise<Pick<Rebuilt, 'events' | 'unreadable'> & { unsettled: boolean }> {
    const result = { events: 0, unreadable: new Findings(), unsettled: false };
    for (const section of READ_MODEL) {
      await walk(this.database, section, async (range) => {
        const { events, drift, unreadable, unsettled } = await this.repair(section, range);
        for (const finding of drift) repaired.add(finding);
        for (const finding of unreadable) result.unreadable.add(finding);
        result.unsettled ||= unsettled;
        onProgress(section.name, (result.events += events));
      });
    }
    return result;
  }

  private async repair(section: Section, range: IdRange): Promise<Comparison> {
    for (let tries = 1; ; tries += 1) {
      try {
        return await this.store.write(async (tx) => {
          holdOffDeletion(tx);
          const comparison = new Comparison();
          await section.compare({ tx, locking: true }, range, comparison);
          for (const repair of comparison.repairs) repair();
          return comparison;
        });
      } catch (error) {
        // A missing row cannot be locked, so another rebuild, or a message published again, may get there first.
        if (postgresError(error)?.code !== UNIQUE_VIOLATION || tries === MOST_TRIES) throw error;
      }
    }
  }
}
