import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { ClockOffset } from './clock-offset.js';
import { Database } from './database/database.js';
import { Log } from './log.js';
import { Routine } from './routine.js';

/**
 * The database's clock, read without a round trip: every process agrees on due times, whatever its
 * own host believes the time is. The host's wall clock is never read, so a jump of it changes nothing.
 */
@Injectable()
export class Clock implements OnModuleInit, OnModuleDestroy {
  private readonly offset = new ClockOffset();
  private readonly routine: Routine;

  constructor(
    private readonly database: Database,
    log: Log,
  ) {
    this.routine = new Routine('clock', log, () => this.measure());
  }

  now(): Date {
    return new Date(performance.now() + this.offset.ms);
  }

  onModuleInit(): Promise<void> {
    return this.measure();
  }

  onModuleDestroy(): Promise<void> {
    return this.routine.stop();
  }

  @Interval(5000)
  tick(): void {
    this.routine.tick();
  }

  private async measure(): Promise<void> {
    const sentAt = performance.now();
    const [row] = await this.database.run<{ now: Date }>({ text: 'SELECT clock_timestamp() AS now' });
    if (row) this.offset.correct({ sentAt, databaseTime: row.now.getTime(), answeredAt: performance.now() });
  }
}
