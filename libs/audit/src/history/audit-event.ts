import { eventJson, type EventJson, type StoredEvent } from '#event-store';
import { leafHash, toBase64 } from '../tree/hashes.js';
import { leafOf } from '../tree/leaf.js';

export interface AuditEventJson extends EventJson {
  leaf_hash: string;
}

/** The same fields as the event's line in an export. */
export function auditEventJson(event: StoredEvent): AuditEventJson {
  return { ...eventJson(event), leaf_hash: toBase64(leafHash(leafOf(event))) };
}
