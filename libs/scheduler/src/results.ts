import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { RecordAttempts, type EndedAttempt } from '#deliveries';
import { ContentionError } from '#event-store';
import { errorMessage, halving, Log, pauseAfter, UnavailableError } from '#platform';

const MOST_PER_SAVE = 1000;
/** Beyond this many unsaved results, nothing more is claimed. */
const MOST_UNSAVED = 4000;
/** Nobody waits for a result, so under load saves start this far apart and share their fixed cost. */
const SAVE_SPACING_MS = 40;
const UNRECORDABLE_PAUSE_MS = 30_000;

function isOutage(error: unknown): boolean {
  return error instanceof UnavailableError && !(error instanceof ContentionError);
}

/** Saves ended attempts in batches while sending goes on, and keeps them through a database outage. */
@Injectable()
export class Results {
  private readonly unsaved: EndedAttempt[] = [];
  /** Deliveries whose attempt could not be recorded; the sweep leaves them alone for a while. */
  private readonly unrecordable = new Set<string>();
  private saving: Promise<void> | null = null;
  private giveUpAt = Infinity;

  constructor(
    private readonly commandBus: CommandBus,
    private readonly log: Log,
  ) {}

  get isBackedUp(): boolean {
    return this.unsaved.length > MOST_UNSAVED;
  }

  add(attempt: EndedAttempt): void {
    this.unsaved.push(attempt);
    this.saving ??= this.saveAll();
  }

  /** The deliveries that this process has something to say about yet. */
  pendingDeliveries(): Set<string> {
    return new Set([...this.unrecordable, ...this.unsaved.map(({ lease }) => lease.deliveryId)]);
  }

  /** What cannot be saved in that time is left for another process to record as abandoned. */
  async flush(patienceMs: number): Promise<void> {
    this.giveUpAt = performance.now() + patienceMs;
    await this.saving;
    if (this.unsaved.length > 0) this.log.error({ count: this.unsaved.length }, 'stopping with results unsaved');
  }

  private async saveAll(): Promise<void> {
    for (let failures = 0; this.unsaved.length > 0 && performance.now() < this.giveUpAt;) {
      const attempts = this.unsaved.slice(0, MOST_PER_SAVE);
      const spacing = sleep(SAVE_SPACING_MS);
      try {
        await this.save(attempts);
        this.unsaved.splice(0, attempts.length);
        failures = 0;
        if (this.unsaved.length < MOST_PER_SAVE) await spacing;
      } catch (error) {
        if (failures === 0) this.log.warn({ cause: errorMessage(error) }, 'results wait for the database');
        await sleep(Math.min(500, pauseAfter(++failures)));
      }
    }
    this.saving = null;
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
