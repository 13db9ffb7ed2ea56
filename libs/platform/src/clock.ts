import { Injectable, type OnModuleInit } from '@nestjs/common';
import { ClockOffset } from './clock-offset.js';
import { Database } from './database/database.js';
import { Tasks } from './tasks/tasks.js';

/**
 * The database's clock, read without a round trip: every process agrees on due times, whatever its
 * own host believes the time is. The host's wall clock is never read, so a jump of it changes nothing.
 */
@Injectable()
export class Clock implements OnModuleInit {
  private readonly offset = new ClockOffset();

  constructor(
    private readonly database: Database,
    tasks: Tasks,
  ) {
    tasks.add({ name: 'clock', every: 5000, step: () => this.measure() });
  }

  now(): Date {
    return new Date(performance.now() + this.offset.ms);
  }

  onModuleInit(): Promise<void> {
    return this.measure();
  }

  private async measure(): Promise<void> {
    const sentAt = performance.now();
    const [row] = await this.database.run<{ now: Date }>({ text: 'SELECT clock_timestamp() AS now' });
    if (row) this.offset.correct({ sentAt, databaseTime: row.now.getTime(), answeredAt: performance.now() });
  }
}
