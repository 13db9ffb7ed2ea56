import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Notary, originOf, readTreeState, saveWitnessedCheckpoint } from '#audit';
import { Database, errorMessage, Log, Routine } from '#platform';
import { Panel } from './panel.js';
import { WitnessLease } from './witness-lease.js';

/** With no new event the witnesses are still asked this often, so a cosignature's time stays recent. */
const REFRESH_MS = 60_000;

/** Has each new checkpoint cosigned, and stores it with its cosignatures. Nothing else waits for this. */
@Injectable()
export class Witnessing implements OnModuleDestroy {
  private readonly routine: Routine;
  private readonly lease: WitnessLease;
  private hasLease = false;
  private lastSaved = { note: '', cosignatures: 0, at: -Infinity };

  constructor(
    private readonly database: Database,
    private readonly notary: Notary,
    private readonly panel: Panel,
    private readonly log: Log,
  ) {
    this.routine = new Routine('witnesses', log, () => this.run());
    this.lease = new WitnessLease(database);
  }

  @Interval(1000)
  tick(): void {
    this.routine.tick();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.routine.stop(), this.panel.stop()]);
    if (!this.hasLease) return;
    await this.lease
      .release()
      .catch((error: unknown) =>
        this.log.warn({ cause: errorMessage(error) }, "the witnesses' lease is left to run out"),
      );
  }

  private async run(): Promise<void> {
    const { checkpoint } = await this.database.read(readTreeState);
    // After a change of origin or key, the stored checkpoint is the old one until it is signed again.
    if (originOf(checkpoint) !== this.notary.origin || !this.notary.hasSigned(checkpoint)) return;
    if (!(this.hasLease = await this.lease.take())) return;

    this.panel.retry(checkpoint);
    const { note, cosignatures, at } = this.lastSaved;
    const isCurrent =
      note === checkpoint.note && cosignatures >= this.panel.sound.length && performance.now() - at < REFRESH_MS;
    if (isCurrent) return;
    const lines = await this.panel.cosign(checkpoint);
    // A round that was broken off would replace a checkpoint that has every cosignature by one that has some.
    if (lines.length === 0 || this.routine.stopped) return;
    await this.database.run(saveWitnessedCheckpoint({ ...checkpoint, note: checkpoint.note + lines.join('') }));
    this.lastSaved = { note: checkpoint.note, cosignatures: lines.length, at: performance.now() };
  }
}
