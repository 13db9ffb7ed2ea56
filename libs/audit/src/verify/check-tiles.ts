import { archivedUpTo } from '#event-store';
import type { Database } from '#platform';
import { type Checkpoint, headOf } from '../checkpoint/checkpoint.js';
import type { Findings } from '../findings.js';
import { nodeHash } from '../tree/hashes.js';
import { type Span, treeSpan } from '../tree/spans.js';
import { loadTiles } from '../tree/stored-tiles.js';
import { DamagedTreeError, spanOfTile, TILE_WIDTH, type TileSet } from '../tree/tiles.js';

const TILES_A_PAGE = 512;

/** Null where the stored tree lacks the hash. */
export function storedHash(tiles: TileSet, span: Span): Buffer | null {
  try {
    return tiles.hashOf(span);
  } catch (error) {
    if (error instanceof DamagedTreeError) return null;
    throw error;
  }
}

export async function storedRoot(database: Database, size: number): Promise<Buffer | null> {
  return storedHash(await database.read((session) => loadTiles(session, [treeSpan(size)])), treeSpan(size));
}

/**
 * Each full tile must give its hash in the level above, and the unfinished tiles the checkpoint's root. Then every
 * stored leaf hash is one that the checkpoint covers, and can stand witness against its event. Tiles that lie wholly
 * before `after` are taken as checked.
 */
export async function checkTiles(
  database: Database,
  checkpoint: Checkpoint,
  after: number,
  findings: Findings,
): Promise<void> {
  const { size, root } = headOf(checkpoint);
  if (!(await storedRoot(database, size))?.equals(root)) {
    findings.add(`The stored tree over events 1 to ${size} does not give the checkpoint's root.`);
  }
  for (let level = 0; TILE_WIDTH ** (level + 1) <= size; level += 1) {
    const full = Math.floor(size / TILE_WIDTH ** (level + 1));
    for (let first = Math.floor(after / TILE_WIDTH ** (level + 1)); first < full; first += TILES_A_PAGE) {
      const nodes = Array.from({ length: Math.min(TILES_A_PAGE, full - first) }, (_, i) =>
        withHalves(spanOfTile({ level, index: first + i })),
      );
      const tiles = await database.read((session) => loadTiles(session, nodes.flat()));
      const archived = await database.read(archivedUpTo);
      for (const node of nodes) {
        const [above, left, right] = node.map((span) => storedHash(tiles, span));
        if (above && left && right && above.equals(nodeHash(left, right))) continue;
        // An archived tile's hashes are in its segment, which is checked against the levels above.
        if (level === 0 && above && node[0].end <= archived && tiles.lackingFor(node).length > 0) continue;
        findings.add(`The stored tree was changed over events ${node[0].start + 1} to ${node[0].end}.`);
      }
    }
  }
}

/** A tile's root is read from the level above, and its two halves from the tile itself. */
function withHalves({ start, end }: Span): [Span, Span, Span] {
  const middle = (start + end) / 2;
  return [
    { start, end },
    { start, end: middle },
    { start: middle, end },
  ];
}
