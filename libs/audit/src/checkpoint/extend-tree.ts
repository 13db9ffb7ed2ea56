import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { archivedUpTo } from '#event-store';
import { Database, Log, type Transaction } from '#platform';
import { isConsistent, type TreeHead } from '../tree/check-proofs.js';
import { hashEvents } from '../tree/hash-events.js';
import { consistencySpans, treeSpan } from '../tree/spans.js';
import { loadHashes, loadTiles, saveTiles } from '../tree/stored-tiles.js';
import { DamagedTreeError, TILE_WIDTH } from '../tree/tiles.js';
import { type Checkpoint, headOf, isSigned } from './checkpoint.js';
import { Notary } from './notary.js';
import { readTreeState, saveCheckpoint, type TreeState } from './stored-checkpoint.js';

const EVENTS_A_STEP = 4096;
/** Few enough that reading and hashing them does not hold up the event loop. */
const EVENTS_A_PAGE = 256;
const TREE_LOCK = "hashtext('pdfrelay-webhooks audit tree')";

export type Extension =
  | { outcome: 'idle' }
  | { outcome: 'extended'; checkpoint: Checkpoint; behind: boolean }
  | { outcome: 'refused'; reason: string };

/** Adds the next events to the tree and signs it. Any number of processes may try at once; one does the work. */
export class ExtendTree extends Command<Extension> {}

class Refusal extends Error {}

interface Made {
  checkpoint: Checkpoint;
  /** The tree up to its last full tile, from which growth can still be proved once the lowest tiles are archived. */
  fullTiles: TreeHead;
}

async function readLeaves(tx: Transaction, after: number, upTo: number): Promise<Buffer[]> {
  const leaves: Buffer[] = [];
  for (let from = after; from < upTo; from += EVENTS_A_PAGE) {
    const to = Math.min(upTo, from + EVENTS_A_PAGE);
    const page = await hashEvents(tx, from, to, EVENTS_A_PAGE);
    if (from + page.length !== to) throw new Refusal(`Events between ${from + 1} and ${to} are missing.`);
    leaves.push(...page.map(({ hash }) => hash));
  }
  return leaves;
}

@CommandHandler(ExtendTree)
export class ExtendTreeHandler implements ICommandHandler<ExtendTree> {
  /** The last checkpoint that this process made. Whatever it signs later must have grown from it. */
  private made: Made | null = null;

  constructor(
    private readonly database: Database,
    private readonly notary: Notary,
    private readonly log: Log,
  ) {}

  async execute(): Promise<Extension> {
    if (!this.hasWork(await this.database.read(readTreeState))) return { outcome: 'idle' };
    try {
      const result = await this.database.transaction((tx) => this.extend(tx));
      if (!result) return { outcome: 'idle' };
      this.made = result.stored;
      const { checkpoint } = result.stored;
      return { outcome: 'extended', checkpoint, behind: checkpoint.size < result.lastPosition };
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof DamagedTreeError)) throw error;
      return { outcome: 'refused', reason: error.message };
    }
  }

  private hasWork({ checkpoint, lastPosition }: TreeState): boolean {
    return checkpoint.size !== lastPosition || checkpoint.note !== this.made?.checkpoint.note;
  }

  private async extend(tx: Transaction): Promise<{ stored: Made; lastPosition: number } | null> {
    const [[lock], state] = await Promise.all([
      tx.query<{ held: boolean }>(`SELECT pg_try_advisory_xact_lock(${TREE_LOCK}) AS held`),
      readTreeState(tx),
    ]);
    const { checkpoint, lastPosition } = state;
    if (!lock?.held) return null;
    await this.checkLineage(tx, state);

    const before = treeSpan(checkpoint.size);
    const tiles = await loadTiles(tx, [before]);
    // The new root is computed from these very hashes, so it can only extend the tree that was signed.
    if (!tiles.hashOf(before).equals(headOf(checkpoint).root)) {
      throw new Refusal('The stored tree does not give the root of the stored checkpoint.');
    }

    const size = Math.min(lastPosition, checkpoint.size + EVENTS_A_STEP);
    const leaves = await readLeaves(tx, checkpoint.size, size);
    tx.send(saveTiles(tiles.append(checkpoint.size, leaves)));
    const signed = this.notary.attest({ size, root: tiles.hashOf(treeSpan(size)) });
    tx.send(saveCheckpoint(signed));
    if (checkpoint.size > 0 && checkpoint.public_key !== signed.public_key) {
      const keys = { from: checkpoint.public_key, to: signed.public_key };
      this.log.warn({ ...keys, size: checkpoint.size }, 'the key that signs checkpoints changes');
    }
    const full = size - (size % TILE_WIDTH);
    return {
      stored: { checkpoint: signed, fullTiles: { size: full, root: tiles.hashOf(treeSpan(full)) } },
      lastPosition,
    };
  }

  private async checkLineage(tx: Transaction, state: TreeState): Promise<void> {
    const { checkpoint, lastPosition } = state;
    const foreign = checkpoint.size === 0 && lastPosition === 0 ? null : this.notary.whyForeign(state);
    if (foreign) {
      const advice = ' If AUDIT_SIGNING_KEY was changed on purpose, set AUDIT_PREVIOUS_KEY to the old public key.';
      throw new Refusal(`The stored checkpoint ${foreign}.${isSigned(checkpoint) ? advice : ''}`);
    }
    if (lastPosition < checkpoint.size) {
      throw new Refusal(`The checkpoint covers ${checkpoint.size} events, but history ends at event ${lastPosition}.`);
    }
    if (!this.made || this.made.checkpoint.note === checkpoint.note) return;
    const { checkpoint: made, fullTiles } = this.made;
    const from = made.size <= (await archivedUpTo(tx)) ? fullTiles : headOf(made);
    const proof = made.size <= checkpoint.size && (await loadHashes(tx, consistencySpans(from.size, checkpoint.size)));
    if (!proof || !isConsistent(from, headOf(checkpoint), proof)) {
      throw new Refusal(
        `History was rolled back: it no longer holds the ${made.size} events of this process's last checkpoint. ` +
          'If the database was restored on purpose, restart the service.',
      );
    }
  }
}
