import { arrayOf, type Session, type Statement } from '#platform';
import type { Span } from './spans.js';
import { type Tile, TILE_WIDTH, TileSet, tilesFor } from './tiles.js';

interface TileRow {
  level: number;
  index: string;
  hashes: Buffer;
}

function tileOf({ level, index, hashes }: TileRow): Tile {
  return { level, index: Number(index), hashes };
}

/** The tiles from which the hashes of these nodes can be computed. */
export async function loadTiles(session: Session, spans: readonly Span[]): Promise<TileSet> {
  const wanted = tilesFor(spans);
  const rows = await session.query<TileRow>({
    name: 'load-tiles',
    // OFFSET 0 keeps this one look-up for each tile, whatever the planner believes about the table's size.
    text: `SELECT t.level, t.index, t.hashes FROM unnest($1::int[], $2::bigint[]) AS w (level, index),
           LATERAL (SELECT * FROM audit_tiles WHERE level = w.level AND index = w.index OFFSET 0) AS t`,
    values: [wanted.map(({ level }) => level), wanted.map(({ index }) => index)],
  });
  return new TileSet(rows.map(tileOf));
}

export async function loadHashes(session: Session, spans: readonly Span[]): Promise<Buffer[]> {
  const tiles = await loadTiles(session, spans);
  return spans.map((span) => tiles.hashOf(span));
}

export function saveTiles(tiles: readonly Tile[]): Statement {
  return {
    name: 'save-tiles',
    text: `INSERT INTO audit_tiles (level, index, hashes) SELECT * FROM unnest($1::int[], $2::bigint[], $3::bytea[])
           ON CONFLICT (level, index) DO UPDATE SET hashes = excluded.hashes`,
    values: [
      tiles.map(({ level }) => level),
      tiles.map(({ index }) => index),
      arrayOf(
        'bytea',
        tiles.map(({ hashes }) => hashes),
      ),
    ],
  };
}

/**
 * Deletes the lowest tiles that lie wholly within a segment, whose lines hold the same hashes. A tile across a
 * segment's end stays, so the root at that end can be computed with no segment at hand.
 */
export function deleteLeafTiles({ first, last }: { first: number; last: number }): Statement {
  return {
    text: 'DELETE FROM audit_tiles WHERE level = 0 AND index >= $1 AND index < $2',
    values: [Math.ceil((first - 1) / TILE_WIDTH), Math.floor(last / TILE_WIDTH)],
  };
}
