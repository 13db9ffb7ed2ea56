import type { MessageTypes } from '#event-types/pure';
import { isPlausibleTime, type RecordContext } from '#messages/pure';
import type { AccountFrom } from '#platform/pure';
import { restoreMetadata, type KeptMetadata } from './record-metadata.js';

/** All that is kept of a rejected record but its value. */
export interface KeptRecord extends RecordContext {
  /** A header with an attribute of a CloudEvent was not kept. */
  attributesLost?: boolean;
}

export function keptRecord(
  row: { topic: string; created_at: Date },
  metadata: KeptMetadata | null,
  accountFrom: AccountFrom | null,
  types: MessageTypes,
): KeptRecord {
  const restored = metadata && restoreMetadata(metadata);
  return {
    topic: row.topic,
    time: isPlausibleTime(restored?.time) ? restored.time : row.created_at,
    key: restored?.key ?? null,
    headers: () => restored?.headers ?? [],
    attributesLost: metadata?.attributesLost,
    accountFrom,
    types,
  };
}
