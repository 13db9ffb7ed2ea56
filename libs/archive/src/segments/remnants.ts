import { archivedStats } from '#deliveries';
import type { Remnant } from '#event-store';
import { archivedBatches, archivedMessages } from '#messages';

/** What stays in the database of the streams that leave. Batches come last, since intake waits for their locks. */
export const REMNANTS: readonly Remnant[] = [archivedMessages, archivedStats, archivedBatches];
