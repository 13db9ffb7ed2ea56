import type { Append } from '#event-store';
import { arrayOf, newId, type Transaction } from '#platform';

export interface PayloadsErased {
  reason: 'requested' | 'retention';
  /** Rejected messages are among them, by their own ids. */
  message_ids: string[];
}

export interface Eraser {
  reason: PayloadsErased['reason'];
  actor: string;
}

export interface ErasedMessage {
  id: string;
  accountId: string | null;
}

/** One event for each account, so that the account's own export shows its erasures and nobody else's. */
export function recordErasure(tx: Append, erased: readonly ErasedMessage[], { reason, actor }: Eraser): void {
  const byAccount = new Map<string | null, PayloadsErased>();
  for (const { id, accountId } of erased) {
    const data = byAccount.get(accountId) ?? { reason, message_ids: [] };
    data.message_ids.push(id);
    byAccount.set(accountId, data);
  }
  const first = { version: 1, type: 'PayloadsErased', occurredAt: tx.now, actor };
  tx.append([...byAccount].map(([accountId, data]) => ({ stream: newId('era', tx.now), ...first, accountId, data })));
}

/** Those of these messages whose erasure is in history. What else is gone went missing. */
export async function findErased(tx: Transaction, messageIds: readonly string[]): Promise<Set<string>> {
  if (messageIds.length === 0) return new Set();
  // A GIN index is read only by a bitmap scan, which transactions switch off.
  tx.send({ text: 'SET LOCAL enable_bitmapscan = on' });
  const found = tx.query<{ ids: string[] }>(
    `SELECT data::jsonb -> 'message_ids' AS ids FROM events
     WHERE left(stream, 4) = 'era_' AND data::jsonb -> 'message_ids' ?| $1::text[]`,
    [arrayOf('text', messageIds)],
  );
  tx.send({ text: 'SET LOCAL enable_bitmapscan = off' });
  const erased = new Set((await found).flatMap(({ ids }) => ids));
  return new Set(messageIds.filter((id) => erased.has(id)));
}
