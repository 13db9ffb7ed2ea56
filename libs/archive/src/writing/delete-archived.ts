import { type TimeShare } from '#platform';
import { leavingErasures } from '#erasure';
import { beginDeletion, deleteStreams, type ChooseLeaving, type EventStore, type Horizon } from '#event-store';
import { leavingBatches, leavingMessages, raiseArchiveMarks } from '#messages';
import { leavingRejected } from '#rejected';
import { REMNANTS } from '../segments/remnants.js';

/** Erasures come last, since each waits for its messages. */
const KINDS = {
  messages: leavingMessages,
  rejected: leavingRejected,
  batches: leavingBatches,
  erasures: leavingErasures,
} satisfies Record<string, ChooseLeaving>;

export type LeavingKind = keyof typeof KINDS;

export interface Deletion {
  horizon: Horizon;
  /** Only counts what would leave. */
  dryRun: boolean;
  share: TimeShare;
  onStep: (kind: LeavingKind, count: number) => void;
}

/**
 * Deletes all that can leave, a short transaction at a time. It starts from the oldest row each time, so what had to
 * stay before, such as a delivery that was still retrying, is looked at again.
 */
export async function deleteArchived(store: EventStore, { horizon, dryRun, share, onStep }: Deletion): Promise<void> {
  const step = (choose: ChooseLeaving, after: string | null): ReturnType<ChooseLeaving> =>
    store.write(async (tx) => {
      if (!dryRun) beginDeletion(tx);
      const leaving = await choose(tx, { horizon, after, locking: !dryRun });
      if (dryRun || leaving.count === 0) return leaving;
      const streams = await deleteStreams(tx, leaving.streams);
      raiseArchiveMarks(tx, streams);
      leaving.deleteRows();
      for (const remnant of REMNANTS) remnant.keep(tx, streams);
      return leaving;
    });

  for (const [kind, choose] of Object.entries(KINDS) as [LeavingKind, ChooseLeaving][]) {
    let after: string | null = null;
    do {
      const { count, next } = await share.spend(() => step(choose, after));
      onStep(kind, count);
      after = next;
    } while (after !== null);
  }
}
