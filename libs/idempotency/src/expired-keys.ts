import { Injectable } from '@nestjs/common';
import { Database, Tasks } from '#platform';

const ROWS_A_CHUNK = 1000;

const DELETE_CHUNK = `
  DELETE FROM idempotency_keys WHERE id = ANY(ARRAY(
    SELECT id FROM idempotency_keys WHERE expires_at < now() LIMIT ${ROWS_A_CHUNK} FOR UPDATE SKIP LOCKED
  )) RETURNING true`;

/** Answers hold secrets and keys, so they are deleted when they expire, whether or not more calls come. */
@Injectable()
export class ExpiredKeys {
  constructor(database: Database, tasks: Tasks) {
    tasks.add({
      name: 'expired idempotency keys',
      every: 60_000,
      runsAtStart: true,
      step: async () => (await database.run({ text: DELETE_CHUNK })).length === ROWS_A_CHUNK,
    });
  }
}
