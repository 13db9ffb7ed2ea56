import { Injectable } from '@nestjs/common';
import { bulk, Clock, Database, fromUuid, Tasks, toUuid, type Task } from '#platform';
import { ENVIRONMENT_KEY_ID } from './issue-key.js';

const MINUTE_MS = 60_000;

/** Waits for no lock, so it cannot deadlock with a revocation. Gives the keys that it had to pass over. */
const saveUses = bulk(
  'save-key-uses',
  { id: 'uuid', minute: 'timestamptz' },
  ({ rows }) => `
    WITH behind AS MATERIALIZED (
      SELECT r.id, r.minute FROM ${rows}
      WHERE (SELECT coalesce(last_used_at, '-infinity') FROM api_keys WHERE id = r.id) < r.minute
    ), saved AS (
      UPDATE api_keys AS k SET last_used_at = greatest(last_used_at, (SELECT minute FROM behind WHERE id = k.id))
      WHERE id = ANY(ARRAY(
        SELECT id FROM api_keys WHERE id = ANY(ARRAY(SELECT id FROM behind)) FOR NO KEY UPDATE SKIP LOCKED
      )) RETURNING id
    )
    SELECT id FROM behind EXCEPT SELECT id FROM saved`,
);

/** Keeps `last_used_at`. A key costs one write a minute, and no request waits for it. */
@Injectable()
export class KeyUse {
  private readonly task: Task;
  private minute = 0;
  private readonly usedThisMinute = new Set<string>();
  private readonly unsaved = new Map<string, Date>();

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    tasks: Tasks,
  ) {
    this.task = tasks.add({
      name: 'key use',
      every: 1000,
      runsAtStop: true,
      when: () => this.unsaved.size > 0,
      step: () => this.save(),
    });
  }

  note(keyId: string): void {
    if (keyId === ENVIRONMENT_KEY_ID) return;
    const minute = Math.floor(this.clock.now().getTime() / MINUTE_MS);
    if (minute !== this.minute) this.usedThisMinute.clear();
    this.minute = minute;
    if (this.usedThisMinute.has(keyId)) return;
    this.usedThisMinute.add(keyId);
    this.unsaved.set(keyId, new Date(minute * MINUTE_MS));
    this.task.wake();
  }

  private async save(): Promise<void> {
    const uses = [...this.unsaved];
    const rows = await this.database.run<{ id: string }>(
      saveUses(uses.map(([id, minute]) => ({ id: toUuid(id), minute }))),
    );
    const passedOver = new Set(rows.map(({ id }) => fromUuid('key', id)));
    for (const [id, minute] of uses) {
      if (!passedOver.has(id) && this.unsaved.get(id) === minute) this.unsaved.delete(id);
    }
  }
}
