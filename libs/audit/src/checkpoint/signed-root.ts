import { type Database, UnavailableError } from '#platform';
import type { History } from '../history/history.js';
import { isConsistent } from '../tree/check-proofs.js';
import { consistencySpans, treeSpan } from '../tree/spans.js';
import { headOf, whyUntrusted } from './checkpoint.js';
import { readTreeState } from './stored-checkpoint.js';

/**
 * The root that the tree had at an earlier size, proved against the latest checkpoint, which one of these keys must
 * have signed. Only such a root is safe to sign: whoever can write to the database can also change its tiles.
 */
export async function signedRoot(
  database: Database,
  history: History,
  size: number,
  publicKeys: readonly Buffer[],
): Promise<Buffer> {
  const { checkpoint } = await database.read(readTreeState);
  const untrusted = whyUntrusted(checkpoint, publicKeys);
  if (untrusted) throw new UnavailableError(`The latest checkpoint ${untrusted}.`);
  if (size <= checkpoint.size) {
    const spans = [treeSpan(size), ...consistencySpans(size, checkpoint.size)];
    const tiles = await history.tiles(spans);
    const [root, ...proof] = spans.map((span) => tiles.hashOf(span));
    if (root && isConsistent({ size, root }, headOf(checkpoint), proof)) return root;
  }
  throw new UnavailableError(
    'The stored tree does not give the root of the latest checkpoint: run "pdfrelay-webhooks audit verify".',
  );
}
