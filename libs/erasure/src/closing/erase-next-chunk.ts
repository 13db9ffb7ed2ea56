import { markAccountErased } from '#accounts';
import { cancel, lockDeliveries } from '#deliveries';
import { BulkWalk, CHUNK, LONGEST_COMMAND_MS, type Append } from '#event-store';
import { eraseStoredAnswers } from '#idempotency';
import { completeOpenBatches, matchErasable } from '#messages';
import { timeOfId } from '#platform';
import { dismissOpenRecords } from '#rejected';
import { eraseLocked, eraseRejected, lockUnerased } from '../erase-chunk.js';
import type { Eraser } from '../record-erasure.js';
import { endClosing, lockClosing, saveClosing, type Closing, type IfBusy } from './closing-rows.js';

const BETWEEN_PASSES_MS = 2000;

/**
 * Cancels and erases the next chunk of a closed account, and says whether its pass has more. Progress commits with the
 * work, so any process can go on after a crash.
 */
async function eraseNextChunk(tx: Append, accountId: string, ifBusy: IfBusy): Promise<boolean> {
  const closing = await lockClosing(tx, accountId, ifBusy);
  if (!closing) return false;
  for (const endOpenWork of closing.cursor === null ? [dismissOpenRecords, completeOpenBatches] : []) {
    if (await endOpenWork(tx, accountId, closing.actor)) return true;
  }
  const by: Eraser = { reason: 'account_closed', actor: closing.actor };

  const filter = { accountId, since: closing.since ?? undefined, cursor: closing.cursor ?? undefined };
  const ids = await matchErasable(tx, filter, CHUNK);
  const [spared] = await cancelAndErase(tx, ids, by);
  const progress = {
    ...closing,
    cursor: ids.at(-1) ?? closing.cursor,
    oldestSpared: spared === undefined ? closing.oldestSpared : timeOfId(spared),
  };

  // Another process's clock may be a little ahead of this one's.
  const everything = new Date(tx.now.getTime() + LONGEST_COMMAND_MS);
  if (ids.length === CHUNK || (await eraseRejected(tx, { before: everything, accountId }, by)) > 0) {
    saveClosing(tx, progress);
    return true;
  }
  await eraseStoredAnswers(tx, accountId, everything);
  await endPass(tx, progress);
  return false;
}

/** Gives the messages that it spared, oldest first: an attempt in flight has yet to store its response. */
async function cancelAndErase(tx: Append, messageIds: readonly string[], by: Eraser): Promise<string[]> {
  const messages = await lockUnerased(tx, messageIds);
  if (messages.length === 0) return [];
  const deliveries = await lockDeliveries(
    tx,
    messages.flatMap(({ inUse, deliveryIds }) => (inUse ? deliveryIds : [])),
  );
  cancel(tx, deliveries, 'account_closed', by.actor);

  const inFlight = new Set(deliveries.flatMap(({ delivery, lease }) => (lease ? delivery.messageId : [])));
  eraseLocked(
    tx,
    messages.filter(({ id }) => !inFlight.has(id)),
    by,
  );
  return [...inFlight].sort();
}

/**
 * Intake takes no lock on an account, so a command that saw it open can commit after it was closed. Passes are
 * repeated over what may have come so, until one that began after all such commands had ended spares nothing.
 */
async function endPass(tx: Append, closing: Closing): Promise<void> {
  const { accountId, closedAt, passAt, oldestSpared } = closing;
  if (oldestSpared === null && passAt.getTime() > closedAt.getTime() + LONGEST_COMMAND_MS) {
    endClosing(tx, accountId);
    await markAccountErased(tx, accountId);
    return;
  }
  saveClosing(tx, {
    ...closing,
    passAt: new Date(tx.now.getTime() + BETWEEN_PASSES_MS),
    since: new Date(Math.min(closedAt.getTime() - LONGEST_COMMAND_MS, oldestSpared?.getTime() ?? Infinity)),
    cursor: null,
    oldestSpared: null,
  });
}

/** Goes on with a closed account's erasure until its pass ends, or for about that long. Says whether the time ran out. */
export async function eraseFor(ms: number, walk: BulkWalk, accountId: string, ifBusy: IfBusy): Promise<boolean> {
  const timeUp = AbortSignal.timeout(ms);
  await walk.drain(async (tx) => Number(await eraseNextChunk(tx, accountId, ifBusy)), timeUp);
  return timeUp.aborted;
}
