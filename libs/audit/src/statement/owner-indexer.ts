import { Injectable } from '@nestjs/common';
import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { DatabaseWentBack } from '#event-store';
import { Database, Log, Metrics, Tasks, TimeShare } from '#platform';
import { Notary } from '../checkpoint/notary.js';
import { readTreeState } from '../checkpoint/stored-checkpoint.js';
import { DamagedSegmentError } from '../history/archive.js';
import { DamagedTreeError } from '../tree/tiles.js';
import { DamagedHistoryError, OwnerIndex } from './owner-index.js';
import { BLOCKS_A_QUERY } from './scan-owners.js';
import { blockOf, loadHeads } from './stored-owners.js';

/** It works a third of the time, and leaves the rest to deliveries. */
const TIME_SHARE = 1 / 3;

/**
 * Goes once through history, newest first, and indexes the blocks that lack genuine runs: those from before statements
 * were made, and all of them after the signing key has changed. Each block is saved alone, so a restart loses nothing.
 */
@Injectable()
@EventsHandler(DatabaseWentBack)
export class OwnerIndexer implements IEventHandler<DatabaseWentBack> {
  /** The next block to look at; below 0 once all are done. */
  private next = Infinity;

  constructor(
    private readonly database: Database,
    private readonly index: OwnerIndex,
    private readonly notary: Notary,
    private readonly log: Log,
    tasks: Tasks,
    metrics: Metrics,
  ) {
    tasks.add({
      name: 'indexing history for statements',
      every: 1000,
      when: () => this.next >= 0,
      step: (stop) => this.run(new TimeShare(stop, TIME_SHARE)),
    });
    const damaged = metrics.gauge(
      'damaged_history_blocks',
      'Blocks of events that were found not to be as they were signed.',
    );
    metrics.sample(() => Promise.resolve([[damaged, index.damaged.size]]));
  }

  handle(): void {
    this.next = Infinity;
    this.index.damaged.clear();
  }

  private async run(share: TimeShare): Promise<void> {
    const { checkpoint } = await this.database.read(readTreeState);
    // The checkpointer signs it, or says why not.
    if (!this.notary.hasSigned(checkpoint)) return;
    this.next = Math.min(this.next, blockOf(checkpoint.size));
    while (this.next >= 0 && !share.stop.aborted) {
      const [first, last] = [Math.max(0, this.next - BLOCKS_A_QUERY + 1), this.next];
      const whole = await this.database.read((session) =>
        loadHeads(session, this.notary.owners, { first, last }, checkpoint.size),
      );
      for (let block = last; block >= first && !share.stop.aborted; block -= 1) {
        if (!whole.has(block)) await share.spend(() => this.indexBlock(block));
        if (this.next !== block) return;
        this.next -= 1;
      }
    }
  }

  private async indexBlock(block: number): Promise<void> {
    try {
      await this.index.index(block);
    } catch (error) {
      if (![DamagedHistoryError, DamagedSegmentError, DamagedTreeError].some((kind) => error instanceof kind))
        throw error;
      this.log.error(
        { err: error },
        'part of history is damaged, so exports and receipts that reach into it are refused',
      );
    }
  }
}
