import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Database, Log, Routine } from '#platform';

const ROWS_A_CHUNK = 1000;

const DELETE_CHUNK = `
  DELETE FROM idempotency_keys WHERE id = ANY(ARRAY(
    SELECT id FROM idempotency_keys WHERE expires_at < now() LIMIT ${ROWS_A_CHUNK} FOR UPDATE SKIP LOCKED
  )) RETURNING true`;

/** Answers hold secrets and keys, so they are deleted when they expire, whether or not more calls come. */
@Injectable()
export class ExpiredKeys implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly routine: Routine;

  constructor(
    private readonly database: Database,
    log: Log,
  ) {
    this.routine = new Routine('expired idempotency keys', log, () => this.deleteAll());
  }

  onApplicationBootstrap(): void {
    this.tick();
  }

  @Interval(60_000)
  tick(): void {
    this.routine.tick();
  }

  onModuleDestroy(): Promise<void> {
    return this.routine.stop();
  }

  private async deleteAll(): Promise<void> {
    let deleted = ROWS_A_CHUNK;
    while (deleted === ROWS_A_CHUNK && !this.routine.stopped) {
      deleted = (await this.database.run({ text: DELETE_CHUNK })).length;
    }
  }
}
