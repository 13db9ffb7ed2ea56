import type { Database } from '#platform';
import type { KeyedCall } from './keyed-call.js';

/** How long a hold outlasts its last renewal, and so how long the keys of a dead process stay blocked. */
const HOLD_LASTS = `interval '20 seconds'`;
const ANSWER_LASTS = `interval '24 hours'`;

/** A process's claim on a key while it runs the first call. `token` tells it from a later claim on the same key. */
export interface Hold extends KeyedCall {
  token: string;
}

export interface KeyRow {
  hold: string | null;
  call: Buffer | null;
}

const TAKE_KEY = `
  INSERT INTO idempotency_keys AS k (id, account_id, hold, call, created_at, expires_at)
  VALUES ($1, $2, $3, $4, now(), now() + ${HOLD_LASTS})
  ON CONFLICT (id) DO UPDATE SET
    account_id = excluded.account_id, hold = excluded.hold, call = excluded.call,
    created_at = excluded.created_at, expires_at = excluded.expires_at
  WHERE k.expires_at <= now()`;

/** Takes the key if it is free or has expired, and gives its row either way: `hold` shows who has it. */
export async function takeKey(database: Database, hold: Hold, sealedCall: Buffer): Promise<KeyRow> {
  const [row] = await database.transaction((tx) => {
    // This locks the row even where it changes nothing, so the next statement finds it.
    tx.send({ text: TAKE_KEY, values: [hold.id, hold.accountId, hold.token, sealedCall] });
    return tx.query<KeyRow>('SELECT hold, call FROM idempotency_keys WHERE id = $1', [hold.id]);
  });
  if (!row) throw new Error('an idempotency key has no row after it was taken');
  return row;
}

/** A row that is locked just now is left for the next renewal, so that this can wait for nothing and never deadlock. */
export async function renewHolds(database: Database, holds: readonly Hold[]): Promise<void> {
  const [ids, tokens] = [holds.map(({ id }) => id), holds.map(({ token }) => token)];
  await database.run({
    text: `
      UPDATE idempotency_keys SET expires_at = now() + ${HOLD_LASTS} WHERE id = ANY(ARRAY(
        SELECT id FROM idempotency_keys WHERE id = ANY($1::uuid[]) AND hold = ANY($2::uuid[])
        FOR NO KEY UPDATE SKIP LOCKED
      ))`,
    values: [ids, tokens],
  });
}

/** False if the hold had lapsed and is gone. */
export async function storeAnswer(database: Database, { id, token }: Hold, sealedCall: Buffer): Promise<boolean> {
  const stored = await database.run({
    text: `
      UPDATE idempotency_keys SET hold = NULL, call = $3, expires_at = now() + ${ANSWER_LASTS}
      WHERE id = $1 AND hold = $2 RETURNING true`,
    values: [id, token, sealedCall],
  });
  return stored.length > 0;
}

export async function releaseKey(database: Database, { id, token }: Hold): Promise<void> {
  await database.run({ text: 'DELETE FROM idempotency_keys WHERE id = $1 AND hold = $2', values: [id, token] });
}
