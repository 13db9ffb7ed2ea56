import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Database } from './database/database.js';
import { Log } from './log.js';
import { Routine } from './routine.js';

/**
 * The database's clock, read without a round trip: every process agrees on due times, whatever its
 * own host believes the time is.
 */
@Injectable()
export class Clock implements OnModuleInit, OnModuleDestroy {
  private offsetMs = 0;
  private readonly routine: Routine;

  constructor(
    private readonly database: Database,
    log: Log,
  ) {
    this.routine = new Routine('clock', log, () => this.measure());
  }

  now(): Date {
    return new Date(Date.now() + this.offsetMs);
  }

  onModuleInit(): Promise<void> {
    return this.measure();
  }

  onModuleDestroy(): Promise<void> {
    return this.routine.stop();
  }

  @Interval(30_000)
  tick(): void {
    this.routine.tick();
  }

  private async measure(): Promise<void> {
    const sent = Date.now();
    const [row] = await this.database.run<{ now: Date }>({ text: 'SELECT clock_timestamp() AS now' });
    if (!row) return;
    // The reading was taken between sending and now. The offset moves only as far as that proves it wrong.
    const reading = row.now.getTime();
    this.offsetMs = Math.min(Math.max(this.offsetMs, reading - Date.now()), reading - sent);
  }
}
