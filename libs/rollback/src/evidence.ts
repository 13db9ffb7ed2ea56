import type { Mark, RollbackEvidence } from '#event-store';

/** What lost events, of which there is at least one, tell of their rollback. */
export function evidenceOf(lost: readonly Mark[]): RollbackEvidence {
  const newest = lost.reduce((a, b) => (b.occurredAt > a.occurredAt ? b : a));
  const position = lost.reduce((most, mark) => Math.max(most, mark.position), 0);
  return { seenAt: newest.occurredAt, position };
}
