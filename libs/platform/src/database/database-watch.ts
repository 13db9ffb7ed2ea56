import { Injectable } from '@nestjs/common';
import { errorMessage } from '../errors.js';
import { Log } from '../log.js';
import { Readiness } from '../readiness.js';
import type { Task } from '../tasks/task.js';
import { Tasks } from '../tasks/tasks.js';
import { Database } from './database.js';
import { RepeatFilter } from '../repeat-filter.js';
import { requireWritable } from './writable.js';

const CHECK_EVERY_MS = 5000;
/** Anyone may ask for readiness, so a disk that had room is not tried again sooner than this. */
const DISK_CHECK_HOLDS_MS = 4000;

/** Checks that the database takes writes, for readiness and on a timer, so that the log says why even if nobody asks. */
@Injectable()
export class DatabaseWatch {
  private checking: Promise<string | null> | null = null;
  private diskCheckedAt = -Infinity;
  /** Null while the database works. */
  private trouble: RepeatFilter | null = null;
  private readonly task: Task;

  constructor(
    private readonly database: Database,
    private readonly log: Log,
    readiness: Readiness,
    tasks: Tasks,
  ) {
    // The step does not wait for the check, so that a silent database does not hold up a stop.
    this.task = tasks.add({
      name: 'database watch',
      every: CHECK_EVERY_MS,
      step: () => Promise.resolve(void this.problem()),
    });
    readiness.register('database', () => this.problem());
  }

  private problem(): Promise<string | null> {
    return (this.checking ??= this.check().finally(() => (this.checking = null)));
  }

  private async check(): Promise<string | null> {
    const checkDisk = this.trouble !== null || performance.now() - this.diskCheckedAt > DISK_CHECK_HOLDS_MS;
    try {
      await requireWritable(this.database, { checkDisk });
    } catch (error) {
      const cause = errorMessage(error);
      this.trouble ??= new RepeatFilter();
      if (!this.task.isStopped && this.trouble.isWorthLogging(cause))
        this.log.warn({ cause }, 'the database cannot take writes');
      return cause;
    }
    if (checkDisk) this.diskCheckedAt = performance.now();
    if (this.trouble !== null) this.log.info({}, 'the database takes writes again');
    this.trouble = null;
    return null;
  }
}
