import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Notary, originOf, readTreeState, saveWitnessedCheckpoint } from '#audit';
import { Database, Tasks, type Task } from '#platform';
import { Panel } from './panel.js';

/** With no new event the witnesses are still asked this often, so a cosignature's time stays recent. */
const REFRESH_MS = 60_000;

/** Has each new checkpoint cosigned, and stores it with its cosignatures. Nothing else waits for this. */
@Injectable()
export class Witnessing implements OnModuleDestroy {
  private readonly task: Task;
  private lastSaved = { note: '', cosignatures: 0, at: -Infinity };

  constructor(
    private readonly database: Database,
    private readonly notary: Notary,
    private readonly panel: Panel,
    tasks: Tasks,
  ) {
    this.task = tasks.add({ name: 'witnesses', every: 1000, exclusive: true, step: (stop) => this.run(stop) });
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.task.stop(), this.panel.stop()]);
  }

  private async run(stop: AbortSignal): Promise<void> {
    const { checkpoint } = await this.database.read(readTreeState);
    // After a change of origin or key, the stored checkpoint is the old one until it is signed again.
    if (originOf(checkpoint) !== this.notary.origin || !this.notary.hasSigned(checkpoint)) return;

    this.panel.retry(checkpoint);
    const { note, cosignatures, at } = this.lastSaved;
    const isCurrent =
      note === checkpoint.note && cosignatures >= this.panel.sound.length && performance.now() - at < REFRESH_MS;
    if (isCurrent) return;
    const lines = await this.panel.cosign(checkpoint);
    // A round that was broken off would replace a checkpoint that has every cosignature by one that has some.
    if (lines.length === 0 || stop.aborted) return;
    await this.database.run(saveWitnessedCheckpoint({ ...checkpoint, note: checkpoint.note + lines.join('') }));
    this.lastSaved = { note: checkpoint.note, cosignatures: lines.length, at: performance.now() };
  }
}
