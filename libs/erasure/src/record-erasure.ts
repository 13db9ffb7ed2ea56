import type { Append, NewEvent } from '#event-store';
import { newId } from '#platform';
import { erasureRow, saveErasures } from './erasure-rows.js';
import type { ErasureFact, PayloadsErased } from './events.js';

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
  if (erased.length === 0) return;
  const byAccount = new Map<string | null, PayloadsErased>();
  for (const { id, accountId } of erased) {
    const data = byAccount.get(accountId) ?? { reason, message_ids: [] };
    data.message_ids.push(id);
    byAccount.set(accountId, data);
  }
  const events = [...byAccount].map(([accountId, data]): NewEvent & ErasureFact => ({
    stream: newId('era', tx.now),
    version: 1,
    type: 'PayloadsErased',
    accountId,
    occurredAt: tx.now,
    actor,
    data,
  }));
  tx.send(saveErasures(events.map(({ stream, data }) => erasureRow(stream, data))));
  tx.append(events);
}
