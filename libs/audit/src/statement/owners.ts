import { createHmac, hash } from 'node:crypto';
import type { SigningKey } from '../checkpoint/signed-note.js';
import type { Subject } from './statement.js';

/**
 * Whose each event is, noted as the tree hashes it, so that a statement need not believe a query. A run has a tag for
 * the account and one for the delivery of each of its events. Runs lie within a block, and become one when it is full.
 */
export const EVENTS_A_BLOCK = 4096;

const TAG_BYTES = 6;

export interface Owned {
  readonly stream: string;
  readonly accountId: string | null;
}

/** The tree's size and root, in base64, at one end of a run. */
export interface RunEnd {
  size: number;
  root: string;
}

/** What the MAC covers. The roots chain each run to the next, and the last to the signed tree. */
export interface RunHead {
  from: RunEnd;
  to: RunEnd;
  /** In which periods its deliveries began, so that a search for one can pass over most runs. */
  periods: string[];
  sha256: Record<Column, string>;
}

export type Column = 'account_tags' | 'delivery_tags';

export type Run = { head: RunHead } & Record<Column, Buffer>;

/** The first digits of a delivery's id: its time, to about a minute. */
export function periodOf(deliveryId: string): string {
  return deliveryId.slice(4, 12);
}

function runOf(from: RunEnd, to: RunEnd, periods: Iterable<string>, account_tags: Buffer, delivery_tags: Buffer): Run {
  const sha256 = {
    account_tags: hash('sha256', account_tags, 'base64'),
    delivery_tags: hash('sha256', delivery_tags, 'base64'),
  };
  return { head: { from, to, periods: [...new Set(periods)], sha256 }, account_tags, delivery_tags };
}

/** One run from several that follow each other. */
export function joinRuns(first: Run, ...later: readonly Run[]): Run {
  const runs = [first, ...later];
  const joined = (column: Column): Buffer => Buffer.concat(runs.map((run) => run[column]));
  const periods = runs.flatMap(({ head }) => head.periods);
  return runOf(
    first.head.from,
    (later.at(-1) ?? first).head.to,
    periods,
    joined('account_tags'),
    joined('delivery_tags'),
  );
}

export function isColumnOf(head: RunHead, column: Column, tags: Buffer): boolean {
  return hash('sha256', tags, 'base64') === head.sha256[column];
}

/** Makes and reads runs, under keys that only the holder of the signing key has. */
export class Owners {
  private readonly macKey: Buffer;
  /** Producers choose account ids, and must not be able to choose one with another's tag. */
  private readonly salt: string;

  constructor(key: SigningKey) {
    this.macKey = key.derive('statements');
    this.salt = key.derive('account tags').toString('base64');
  }

  mac(text: string): string {
    return createHmac('sha256', this.macKey).update(text).digest('base64url');
  }

  /** `events` are all those between the two ends, in order. */
  run(from: RunEnd, to: RunEnd, events: readonly Owned[]): Run {
    const [account_tags, delivery_tags] = [
      Buffer.alloc(events.length * TAG_BYTES),
      Buffer.alloc(events.length * TAG_BYTES),
    ];
    const [accountTags, periods] = [new Map<string, string>(), new Set<string>()];
    for (const [i, { stream, accountId }] of events.entries()) {
      if (accountId !== null) {
        const tag = accountTags.get(accountId) ?? this.tagOf({ account_id: accountId });
        accountTags.set(accountId, tag);
        account_tags.write(tag, i * TAG_BYTES, 'hex');
      }
      if (!stream.startsWith('dlv_')) continue;
      delivery_tags.write(this.tagOf({ delivery_id: stream }), i * TAG_BYTES, 'hex');
      periods.add(periodOf(stream));
    }
    return runOf(from, to, periods, account_tags, delivery_tags);
  }

  /** The positions of a subject's events in a run, from the run's column for that kind of subject. */
  positionsIn({ from }: RunHead, tags: Buffer, subject: Subject): number[] {
    const tag = Buffer.from(this.tagOf(subject), 'hex');
    const positions: number[] = [];
    for (let at = tags.indexOf(tag); at !== -1; at = tags.indexOf(tag, at + 1)) {
      if (at % TAG_BYTES === 0) positions.push(from.size + 1 + at / TAG_BYTES);
    }
    return positions;
  }

  /** In hex. The last digits of a delivery's id are random already. */
  private tagOf({ account_id, delivery_id }: Subject): string {
    return (delivery_id ?? hash('sha256', this.salt + account_id)).slice(-2 * TAG_BYTES);
  }
}
