import { Command, CommandBus, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { archivedUpTo, RecordRollback } from '#event-store';
import { Clock, Database, Log, type Transaction } from '#platform';
import { Findings } from '../findings.js';
import { Archive } from '../history/archive.js';
import { EVENTS_A_BLOCK } from '../statement/owners.js';
import { appendRun, blockOf } from '../statement/stored-owners.js';
import { type HashedEvent, hashEvents } from '../tree/hash-events.js';
import { treeSpan } from '../tree/spans.js';
import { loadTiles, saveTiles } from '../tree/stored-tiles.js';
import { DamagedTreeError, TILE_WIDTH } from '../tree/tiles.js';
import { checkEvents } from '../verify/check-events.js';
import { checkTiles } from '../verify/check-tiles.js';
import { type Checkpoint, headOf, isSigned } from './checkpoint.js';
import { EVENTS_A_PAGE, type Made, stillHolds } from './last-made.js';
import { Notary } from './notary.js';
import { readTreeState, saveCheckpoint, type TreeState } from './stored-checkpoint.js';

/**
 * Not an `exclusive` task, whose lease a process can outlast. This lock ends with its transaction, and so makes reading
 * the tree and signing its successor one step: two signed roots of one size would look like a forgery.
 */
const TREE_LOCK = "hashtext('pdfrelay-webhooks audit tree')";
/** How many of the newest events are held to the tree before signing goes on after a rollback. */
const EVENTS_CHECKED_AFTER_ROLLBACK = 100_000;

export type Extension =
  | { outcome: 'idle' }
  | { outcome: 'extended'; checkpoint: Checkpoint; behind: boolean }
  | { outcome: 'refused'; reason: string };

/** Adds the next events to the tree and signs it. Any number of processes may try at once; one does the work. */
export class ExtendTree extends Command<Extension> {}

class Refusal extends Error {}

type Step = { made: Made; lastPosition: number } | { lost: Made; state: TreeState } | null;

async function readLeaves(tx: Transaction, after: number, upTo: number): Promise<HashedEvent[]> {
  const leaves: HashedEvent[] = [];
  for (let from = after; from < upTo; from += EVENTS_A_PAGE) {
    const to = Math.min(upTo, from + EVENTS_A_PAGE);
    const page = await hashEvents(tx, from, to, EVENTS_A_PAGE);
    if (from + page.length !== to) throw new Refusal(`Events between ${from + 1} and ${to} are missing.`);
    leaves.push(...page);
  }
  return leaves;
}

@CommandHandler(ExtendTree)
export class ExtendTreeHandler implements ICommandHandler<ExtendTree> {
  /** The last checkpoint that this process made. What it signs later grew from it, or follows a recorded rollback. */
  private made: Made | null = null;

  constructor(
    private readonly database: Database,
    private readonly archive: Archive,
    private readonly notary: Notary,
    private readonly commands: CommandBus,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  async execute(): Promise<Extension> {
    if (!this.hasWork(await this.database.read(readTreeState))) return { outcome: 'idle' };
    try {
      const step = await this.database.transaction((tx) => this.extend(tx));
      if (!step) return { outcome: 'idle' };
      if ('lost' in step) return await this.acceptRollback(step.lost, step.state).then(() => this.execute());
      this.made = step.made;
      const { checkpoint } = step.made;
      return { outcome: 'extended', checkpoint, behind: checkpoint.size < step.lastPosition };
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof DamagedTreeError)) throw error;
      return { outcome: 'refused', reason: error.message };
    }
  }

  private hasWork({ checkpoint, lastPosition }: TreeState): boolean {
    return checkpoint.size !== lastPosition || checkpoint.note !== this.made?.checkpoint.note;
  }

  private async extend(tx: Transaction): Promise<Step> {
    const [[lock], state] = await Promise.all([
      tx.query<{ held: boolean }>(`SELECT pg_try_advisory_xact_lock(${TREE_LOCK}) AS held`),
      readTreeState(tx),
    ]);
    const { checkpoint, lastPosition } = state;
    if (!lock?.held) return null;
    this.checkLineage(state);

    const before = treeSpan(checkpoint.size);
    const tiles = await loadTiles(tx, [before]);
    // The new root is computed from these very hashes, so it can only extend the tree that was signed.
    if (!tiles.hashOf(before).equals(headOf(checkpoint).root)) {
      throw new Refusal('The stored tree does not give the root of the stored checkpoint.');
    }
    if (this.made && !(await stillHolds(tx, state, this.made))) return { lost: this.made, state };

    const size = Math.min(lastPosition, (blockOf(checkpoint.size + 1) + 1) * EVENTS_A_BLOCK);
    const leaves = await readLeaves(tx, checkpoint.size, size);
    tx.send(
      saveTiles(
        tiles.append(
          checkpoint.size,
          leaves.map(({ hash }) => hash),
        ),
      ),
    );
    const signed = this.notary.attest({ size, root: tiles.hashOf(treeSpan(size)) });
    tx.send(saveCheckpoint(signed));
    if (leaves.length > 0) {
      const { owners } = this.notary;
      const from = { size: checkpoint.size, root: checkpoint.root };
      await appendRun(tx, owners, owners.run(from, { size, root: signed.root }, leaves));
    }
    if (checkpoint.size > 0 && checkpoint.public_key !== signed.public_key) {
      const keys = { from: checkpoint.public_key, to: signed.public_key };
      this.log.warn({ ...keys, size: checkpoint.size }, 'the key that signs checkpoints changes');
    }
    const full = size - (size % TILE_WIDTH);
    const fullTiles = { size: full, root: tiles.hashOf(treeSpan(full)) };
    return { made: { checkpoint: signed, fullTiles, at: this.clock.now() }, lastPosition };
  }

  private checkLineage(state: TreeState): void {
    const { checkpoint, lastPosition } = state;
    const foreign = checkpoint.size === 0 && lastPosition === 0 ? null : this.notary.whyForeign(state);
    if (foreign) {
      const advice = ' If AUDIT_SIGNING_KEY was changed on purpose, set AUDIT_PREVIOUS_KEY to the old public key.';
      throw new Refusal(`The stored checkpoint ${foreign}.${isSigned(checkpoint) ? advice : ''}`);
    }
    if (lastPosition < checkpoint.size) {
      throw new Refusal(`The checkpoint covers ${checkpoint.size} events, but history ends at event ${lastPosition}.`);
    }
  }

  /** Signing goes on after a rollback only from a checkpoint of ours that the events match, and only on the record. */
  private async acceptRollback({ checkpoint, at }: Made, state: TreeState): Promise<void> {
    const { database } = this;
    const findings = new Findings();
    const after = Math.max(await database.read(archivedUpTo), state.checkpoint.size - EVENTS_CHECKED_AFTER_ROLLBACK);
    await checkEvents(database, this.archive, { state, after, findings, onProgress: () => {} });
    await checkTiles(database, state.checkpoint, after, findings);
    if (findings.count > 0) throw new Refusal(`History was rolled back, and altered too. ${findings.listed[0]}`);
    await this.commands.execute(new RecordRollback({ seenAt: at, checkpoint }));
    this.made = null;
  }
}
