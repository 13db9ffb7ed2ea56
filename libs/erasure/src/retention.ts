import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Interval } from '@nestjs/schedule';
import { Clock, Log, Routine, Settings } from '#platform';
import { EraseExpired } from './erase-expired.js';

const LONGEST_PAUSE_MS = 5 * 60_000;

/** Applies PAYLOAD_RETENTION. Every run costs an event for each account that it touches, so runs are spaced out. */
@Injectable()
export class Retention implements OnModuleDestroy {
  private readonly routine: Routine;
  private nextRunAt = 0;

  constructor(
    private readonly commands: CommandBus,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    this.routine = new Routine('retention', log, () => this.run());
  }

  @Interval(1000)
  tick(): void {
    this.routine.tick();
  }

  onModuleDestroy(): Promise<void> {
    return this.routine.stop();
  }

  private async run(): Promise<void> {
    const retentionMs = this.settings.payloadRetentionMs;
    if (retentionMs === null || performance.now() < this.nextRunAt) return;
    const before = new Date(this.clock.now().getTime() - retentionMs);
    const messages = await this.commands.execute(new EraseExpired(before, () => this.routine.stopped));
    if (messages > 0) this.log.info({ messages, before }, 'payloads past their retention were erased');
    this.nextRunAt = performance.now() + Math.min(retentionMs / 10, LONGEST_PAUSE_MS);
  }
}
