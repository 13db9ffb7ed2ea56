import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { RecordAttempts, type EndedAttempt } from '#deliveries';
import { ContentionError } from '#event-store';
import { errorMessage, halving, Log, retry, UnavailableError } from '#platform';

const MOST_PER_SAVE = 1000;
/** Beyond this many unsaved results, nothing more is claimed. */
const MOST_UNSAVED = 4000;
/** Nobody waits for the usual result, so under load saves start this far apart and share their fixed cost. */
const SAVE_SPACING_MS = 40;
const UNRECORDABLE_PAUSE_MS = 30_000;

interface SaveQueue {
  readonly unsaved: EndedAttempt[];
  readonly spacingMs: number;
  saving: Promise<void> | null;
}

function isOutage(error: unknown): boolean {
  return error instanceof UnavailableError && !(error instanceof ContentionError);
}

/** Saves ended attempts in batches while sending goes on, and keeps them through a database outage. */
@Injectable()
export class Results {
  private readonly usual: SaveQueue = { unsaved: [], spacingMs: SAVE_SPACING_MS, saving: null };
  /** An ordered endpoint's next delivery waits for the result of its last, so these are saved at once and apart. */
  private readonly awaited: SaveQueue = { unsaved: [], spacingMs: 0, saving: null };
  /** Deliveries whose attempt could not be recorded; the sweep leaves them alone for a while. */
  private readonly unrecordable = new Set<string>();
  private giveUpAt = Infinity;

  constructor(
    private readonly commandBus: CommandBus,
    private readonly log: Log,
  ) {}

  private get unsavedCount(): number {
    return this.usual.unsaved.length + this.awaited.unsaved.length;
  }

  get isBackedUp(): boolean {
    return this.unsavedCount > MOST_UNSAVED;
  }

  add(attempt: EndedAttempt): void {
    const queue = attempt.lease.hasTurn ? this.awaited : this.usual;
    queue.unsaved.push(attempt);
    queue.saving ??= this.saveAll(queue);
  }

  /** The deliveries that this process has something to say about yet. */
  pendingDeliveries(): Set<string> {
    const unsaved = [...this.usual.unsaved, ...this.awaited.unsaved];
    return new Set([...this.unrecordable, ...unsaved.map(({ lease }) => lease.deliveryId)]);
  }

  /** What cannot be saved in that time is left for another process to record as abandoned. */
  async flush(patienceMs: number): Promise<void> {
    this.giveUpAt = performance.now() + patienceMs;
    await Promise.all([this.usual.saving, this.awaited.saving]);
    if (this.unsavedCount > 0) this.log.error({ count: this.unsavedCount }, 'stopping with results unsaved');
  }

  private async saveAll(queue: SaveQueue): Promise<void> {
    const { unsaved, spacingMs } = queue;
    const saveSome = async (): Promise<void> => {
      const attempts = unsaved.slice(0, MOST_PER_SAVE);
      const spacing = spacingMs > 0 ? sleep(spacingMs) : null;
      await this.save(attempts);
      unsaved.splice(0, attempts.length);
      if (unsaved.length < MOST_PER_SAVE) await spacing;
    };
    const onFailure = (error: unknown, failures: number): void => {
      if (failures === 1) this.log.warn({ cause: errorMessage(error) }, 'results wait for the database');
      if (performance.now() >= this.giveUpAt) throw error;
    };
    while (unsaved.length > 0 && performance.now() < this.giveUpAt) {
      // `flush` reports what is given up on.
      await retry(saveSome, { onFailure, longestPauseMs: 500 }).catch(() => undefined);
    }
    queue.saving = null;
  }

  private async save(attempts: EndedAttempt[]): Promise<void> {
    await halving(attempts, {
      work: (some) => this.commandBus.execute(new RecordAttempts(some)).then(() => []),
      isCausedByItems: (error) => !isOutage(error),
      setAside: ({ lease: { deliveryId } }, error) => {
        this.log.error({ delivery_id: deliveryId, err: error }, 'an attempt cannot be recorded');
        this.unrecordable.add(deliveryId);
        setTimeout(() => this.unrecordable.delete(deliveryId), UNRECORDABLE_PAUSE_MS).unref();
      },
    });
  }
}
