import { Injectable } from '@nestjs/common';
import { ONE_SNAPSHOT } from '#event-store';
import { Database, UnavailableError } from '#platform';
import { signedRoot } from '../checkpoint/signed-root.js';
import { Notary } from '../checkpoint/notary.js';
import { readTreeState } from '../checkpoint/stored-checkpoint.js';
import { eventsAre } from '../findings.js';
import { History } from '../history/history.js';
import { Frontier } from '../tree/frontier.js';
import { leafHash, toBase64 } from '../tree/hashes.js';
import { leafOf } from '../tree/leaf.js';
import { completeSubtrees, treeSpan } from '../tree/spans.js';
import { EVENTS_A_BLOCK, type Owned } from './owners.js';
import { scanOwners } from './scan-owners.js';
import type { Subject } from './statement.js';
import { saveRun } from './stored-owners.js';

/** Few enough that reading and hashing them does not hold up the event loop. */
const EVENTS_A_PAGE = 512;

/** What the database holds is not what the tree hashed, so nobody can say whose those events are. */
export class DamagedHistoryError extends UnavailableError {
  constructor(what: string) {
    super(`Nothing can be stated to be complete: ${what}. Run "pdfrelay-webhooks audit verify".`);
  }
}

/** Says where an account's or a delivery's events are in the signed tree, whatever has become of their rows. */
@Injectable()
export class OwnerIndex {
  /** The blocks whose events were not as they were signed when this process last read them. */
  readonly damaged = new Set<number>();

  constructor(
    private readonly database: Database,
    private readonly history: History,
    private readonly notary: Notary,
  ) {}

  /** In base64: the root that the signed tree had at that size. */
  async rootAt(size: number): Promise<string> {
    return toBase64(await signedRoot(this.database, this.history, size, this.notary.publicKeys));
  }

  /** Null if it would have to index more than `mostIndexed` blocks first. */
  async positionsOf(subject: Subject, after: number, upTo: number, mostIndexed: number): Promise<number[] | null> {
    if (after >= upTo) return [];
    for (let allowed = mostIndexed; ;) {
      const { positions, lacking, end } = await this.database.transaction((tx) => {
        // The runs of a block may be joined meanwhile.
        tx.send(ONE_SNAPSHOT);
        return scanOwners(tx, this.notary.owners, { subject, after, upTo }, allowed);
      });
      if (lacking.length === 0) {
        if (end && end.root === (await this.rootAt(end.size))) return positions;
        throw new DamagedHistoryError('the table audit_owners has rows of another history, and must be emptied');
      }
      if ((allowed -= lacking.length) < 0) return null;
      for (const block of lacking) await this.index(block);
    }
  }

  /** Makes a block's run from its events, which must be the very ones that the tree hashed. */
  async index(block: number): Promise<void> {
    const { checkpoint } = await this.database.read(readTreeState);
    const after = block * EVENTS_A_BLOCK;
    const upTo = Math.min(after + EVENTS_A_BLOCK, checkpoint.size);
    const earlier = completeSubtrees(treeSpan(after));
    const tiles = await this.history.tiles(earlier);
    const frontier = Frontier.after(
      after,
      earlier.map((span) => tiles.hashOf(span)),
    );
    const from = { size: after, root: toBase64(frontier.root()) };
    const owned: Owned[] = [];
    for (let at = after; at < upTo; at += EVENTS_A_PAGE) {
      const page = await this.history.events({ after: at, before: Math.min(at + EVENTS_A_PAGE, upTo) + 1 });
      for (const event of page) frontier.append(leafHash(leafOf(event)));
      owned.push(...page);
    }
    const to = { size: upTo, root: toBase64(frontier.root()) };
    if (to.root !== (await this.rootAt(upTo))) {
      this.damaged.add(block);
      throw new DamagedHistoryError(`${eventsAre(after + 1, upTo)} not all as they were signed`);
    }
    this.damaged.delete(block);
    const { owners } = this.notary;
    await this.database.transaction((tx) => saveRun(tx, owners, owners.run(from, to, owned)));
  }
}
