import { agreesWithNote, type Checkpoint, headOf, isSigned, whyUntrusted } from '../checkpoint/checkpoint.js';
import type { TreeState } from '../checkpoint/stored-checkpoint.js';
import { compareWithKept, type Trust } from '../checkpoint/trust.js';
import type { Findings } from '../findings.js';
import { DamagedSegmentError } from '../history/archive.js';
import type { History } from '../history/history.js';
import { parse32Bytes } from '../tree/hashes.js';
import { treeSpan } from '../tree/spans.js';
import { DamagedTreeError } from '../tree/tiles.js';
import { lackingCosignatures } from '../witnessed/cosignature.js';

/** Whether the stored tree, of `size` events, begins with the events of an earlier checkpoint. */
async function startsWith(history: History, size: number, earlier: Checkpoint): Promise<boolean> {
  if (earlier.size > size) return false;
  const span = treeSpan(earlier.size);
  try {
    return (await history.tiles([span])).hashOf(span).equals(headOf(earlier).root);
  } catch (error) {
    if (error instanceof DamagedTreeError) return false;
    throw error;
  }
}

/** Holds the stored checkpoint to the trusted keys, and the tree to the kept checkpoint and the witnessed one. */
export async function checkCheckpoints(
  history: History,
  { state: { checkpoint, lastPosition }, witnessed }: { state: TreeState; witnessed: Checkpoint | null },
  { publicKeys, kept, witnesses }: Trust,
  findings: Findings,
): Promise<void> {
  // With no key to trust, all that can be asked is that the checkpoint is sound by its own account.
  const keys = publicKeys.length > 0 ? publicKeys : [parse32Bytes(checkpoint.public_key ?? '') ?? []].flat();
  const needsNoSignature = !isSigned(checkpoint) && (publicKeys.length === 0 || lastPosition === 0);
  const untrusted = needsNoSignature && agreesWithNote(checkpoint) ? null : whyUntrusted(checkpoint, keys);
  if (untrusted) findings.add(`The stored checkpoint ${untrusted}.`);
  for (const name of lackingCosignatures(witnessed?.note ?? '', witnesses)) {
    findings.add(`The latest witnessed checkpoint, if there is one, has no valid cosignature by ${name}.`);
  }

  const compare = async (
    which: string,
    earlier: Checkpoint,
    judge: (fits: boolean) => string | null,
  ): Promise<void> => {
    try {
      const finding = judge(await startsWith(history, checkpoint.size, earlier));
      if (finding) findings.add(finding);
    } catch (error) {
      if (!(error instanceof DamagedSegmentError)) throw error;
      findings.add(`The ${which} checkpoint cannot be checked. ${error.message}`);
    }
  };
  if (kept) await compare('kept', kept, (fits) => compareWithKept(kept, checkpoint.size, keys, () => fits));
  if (witnessed) {
    await compare('witnessed', witnessed, (fits) =>
      fits && agreesWithNote(witnessed) ? null : `Events 1 to ${witnessed.size} are not those that were witnessed.`,
    );
  }
}
