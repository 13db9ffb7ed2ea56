import type { Session } from '#platform';
import { isConsistent, type TreeHead } from '../tree/check-proofs.js';
import { consistencySpans, treeSpan } from '../tree/spans.js';
import { loadHashes } from '../tree/stored-tiles.js';
import { headOf, whyUntrusted } from './checkpoint.js';
import { readTreeState } from './stored-checkpoint.js';

/**
 * The head that the tree had at an earlier size, proved against the latest checkpoint, which one of these keys must
 * have signed. Only such a head is safe to sign: whoever can write to the database can also change its tiles.
 */
export async function earlierHead(session: Session, size: number, publicKeys: readonly Buffer[]): Promise<TreeHead> {
  const { checkpoint } = await readTreeState(session);
  const untrusted = whyUntrusted(checkpoint, publicKeys);
  if (untrusted) throw new Error(`the latest checkpoint ${untrusted}`);
  const [root, ...proof] = await loadHashes(session, [treeSpan(size), ...consistencySpans(size, checkpoint.size)]);
  if (root && isConsistent({ size, root }, headOf(checkpoint), proof)) return { size, root };
  throw new Error(
    'the stored tree does not give the root of the latest checkpoint: run "pdfrelay-webhooks audit verify"',
  );
}
