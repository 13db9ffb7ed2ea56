import type { MessageFacts } from '#deliveries';
import { uuidOf } from '#platform';
import type { MessageSkipped } from '../domain/message.js';

export type KeyFacts = Pick<MessageSkipped, 'event' | 'job_id' | 'batch_id' | 'provisional'>;

export interface DedupKeys {
  /** The key that the message takes. */
  own: string;
  /** If a message has one of these, it is a duplicate of that one too. */
  yieldsTo: readonly string[];
}

const NONE: readonly string[] = [];

/**
 * Two kinds of message must not make a better copy a duplicate: one with an unusable URL, and an item that reports a
 * failure. Each takes a key of its own, and leaves the plain one free. Keys are compared for ever, so the way that one
 * is made from an event must never change.
 */
export function dedupKeys(accountId: string, data: KeyFacts, facts: Pick<MessageFacts, 'id' | 'item'>): DedupKeys {
  const { event, batch_id = '', job_id = '' } = data;
  const plain =
    facts.id === undefined ? uuidOf(accountId, event, batch_id, job_id) : uuidOf(accountId, event, facts.id);
  const flaws: string[] = [];
  if (data.provisional) flaws.push('unusable_url');
  if (facts.item === 'failed' && facts.id === undefined && event !== 'job.failed') flaws.push('failed');
  if (flaws.length === 0) return { own: plain, yieldsTo: NONE };
  const withOneFlaw = flaws.length > 1 ? flaws.map((flaw) => uuidOf(plain, flaw)) : [];
  return { own: uuidOf(plain, ...flaws), yieldsTo: [plain, ...withOneFlaw] };
}
