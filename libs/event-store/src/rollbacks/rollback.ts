import type { OffsetsReadAgain, RollbackFacts, SeenCheckpoint } from './events.js';

/** All that history says of one rollback. */
export interface Rollback {
  id: string;
  version: number;
  database: string;
  detectedAt: Date;
  publishAgainSince: Date;
  lastPosition: number | null;
  lastCheckpoint: SeenCheckpoint | null;
  offsets: OffsetsReadAgain[];
  pausedAccounts: string[];
}

export function beginRollback(id: string, database: string, detectedAt: Date): Rollback {
  const unknown = { lastPosition: null, lastCheckpoint: null, offsets: [], pausedAccounts: [] };
  return { id, version: 0, database, detectedAt, publishAgainSince: new Date(0), ...unknown };
}

export function evolveRollback(known: Rollback, facts: RollbackFacts): Rollback {
  return {
    ...known,
    version: known.version + 1,
    publishAgainSince: new Date(facts.publish_again_since ?? known.publishAgainSince),
    lastPosition: facts.last_position ?? known.lastPosition,
    lastCheckpoint: facts.last_checkpoint ?? known.lastCheckpoint,
    offsets: [...known.offsets, ...(facts.offsets ?? [])],
    pausedAccounts: [...known.pausedAccounts, ...(facts.paused_accounts ?? [])],
  };
}

function covers(known: OffsetsReadAgain, other: OffsetsReadAgain): boolean {
  return (
    known.topic === other.topic &&
    known.partition === other.partition &&
    BigInt(known.from_offset) <= BigInt(other.from_offset) &&
    BigInt(known.to_offset) >= BigInt(other.to_offset)
  );
}

/** Those of the facts that add to what is known. Every time to publish from is early enough, so the latest is best. */
export function newFacts(known: Rollback, facts: RollbackFacts): RollbackFacts {
  const { publish_again_since, last_position = 0, last_checkpoint } = facts;
  const offsets = facts.offsets?.filter((range) => !known.offsets.some((other) => covers(other, range))) ?? [];
  const paused_accounts = facts.paused_accounts?.filter((id) => !known.pausedAccounts.includes(id)) ?? [];
  return {
    ...(new Date(publish_again_since ?? 0) > known.publishAgainSince && { publish_again_since }),
    ...(last_position > (known.lastPosition ?? 0) && { last_position }),
    ...((last_checkpoint?.size ?? 0) > (known.lastCheckpoint?.size ?? 0) && { last_checkpoint }),
    ...(offsets.length > 0 && { offsets }),
    ...(paused_accounts.length > 0 && { paused_accounts }),
  };
}

export function describeRollback(
  rollback: Pick<Rollback, 'detectedAt' | 'publishAgainSince' | 'lastPosition'>,
): string {
  const { detectedAt, publishAgainSince, lastPosition } = rollback;
  const reached = lastPosition === null ? '' : ` The lost history had reached event ${lastPosition}.`;
  return (
    `A rollback was recorded at ${detectedAt.toISOString()}.${reached} ` +
    `HTTP producers must publish again what they sent since ${publishAgainSince.toISOString()}.`
  );
}
