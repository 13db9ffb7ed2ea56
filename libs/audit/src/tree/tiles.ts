import { HASH_BYTES, joinSubtrees, nodeHash } from './hashes.js';
import { completeSubtrees, type Span } from './spans.js';

/**
 * The tree is stored in tiles of up to 32 hashes. Level 0 holds the leaves' hashes, and each hash of a higher level
 * is the root of one full tile below it; the nodes in between are computed when a proof needs them. At 1 KiB, seven
 * tiles fill a Postgres page, and none is moved out of its row.
 */
export const TILE_WIDTH = 32;

export interface TileAddress {
  readonly level: number;
  readonly index: number;
}

export interface Tile extends TileAddress {
  readonly hashes: Buffer;
}

/** The stored tree lacks hashes that a checkpoint covers. */
export class DamagedTreeError extends Error {
  constructor(address: TileAddress) {
    const { start, end } = spanOfTile(address);
    super(`The stored tree lacks hashes for events between ${start + 1} and ${end}.`);
  }
}

export function spanOfTile({ level, index }: TileAddress): Span {
  const leaves = TILE_WIDTH ** (level + 1);
  return { start: index * leaves, end: (index + 1) * leaves };
}

function hashAt(hashes: Buffer, offset: number): Buffer {
  return hashes.subarray(offset * HASH_BYTES, (offset + 1) * HASH_BYTES);
}

/** The root over `count` hashes from `offset` on, `count` being a power of two. */
export function rootWithin(hashes: Buffer, offset: number, count: number): Buffer {
  if (count === 1) return hashAt(hashes, offset);
  const half = count / 2;
  return nodeHash(rootWithin(hashes, offset, half), rootWithin(hashes, offset + half, half));
}

/** A complete subtree is always the root over one run of hashes in one tile. */
function locate({ start, end }: Span): TileAddress & { offset: number; count: number } {
  let level = 0;
  while (TILE_WIDTH ** (level + 1) <= end - start) level += 1;
  const first = start / TILE_WIDTH ** level;
  const count = (end - start) / TILE_WIDTH ** level;
  return { level, index: Math.floor(first / TILE_WIDTH), offset: first % TILE_WIDTH, count };
}

function keyOf({ level, index }: TileAddress): string {
  return `${level}/${index}`;
}

/** The tiles needed to compute the hashes of these nodes, each once. */
export function tilesFor(spans: readonly Span[]): TileAddress[] {
  const addresses = new Map<string, TileAddress>();
  for (const span of spans) {
    for (const { level, index } of completeSubtrees(span).map(locate)) {
      addresses.set(keyOf({ level, index }), { level, index });
    }
  }
  return [...addresses.values()];
}

/** Some tiles of the tree, in memory. */
export class TileSet {
  private readonly tiles: Map<string, Buffer>;
  private readonly known = new Map<string, Buffer>();

  constructor(tiles: readonly Tile[]) {
    this.tiles = new Map(tiles.map((tile) => [keyOf(tile), tile.hashes]));
  }

  /** The tiles that these nodes need and this set does not have. */
  lackingFor(spans: readonly Span[]): TileAddress[] {
    return tilesFor(spans).filter((address) => !this.tiles.has(keyOf(address)));
  }

  add(tile: Tile): void {
    this.tiles.set(keyOf(tile), tile.hashes);
  }

  hashOf(span: Span): Buffer {
    if (span.end - span.start === 1) return this.subtreeHash(span);
    // The proofs of one page of events share most of their nodes.
    const key = `${span.start}-${span.end}`;
    const hash = this.known.get(key) ?? joinSubtrees(completeSubtrees(span).map((part) => this.subtreeHash(part)));
    this.known.set(key, hash);
    return hash;
  }

  /**
   * Adds leaves to the tree of `size` leaves, and gives the tiles to store. It needs the tiles of that tree's root,
   * and takes from them only the hashes which that root covers.
   */
  append(size: number, leafHashes: readonly Buffer[]): Tile[] {
    const changed: Tile[] = [];
    let added = leafHashes;
    for (let level = 0, before = size; added.length > 0; level += 1, before = Math.floor(before / TILE_WIDTH)) {
      const first = Math.floor(before / TILE_WIDTH);
      const hashes = Buffer.concat([this.hashesIn({ level, index: first }, before % TILE_WIDTH), ...added]);
      const tileBytes = TILE_WIDTH * HASH_BYTES;
      const tiles = Array.from({ length: Math.ceil(hashes.length / tileBytes) }, (_, i) => ({
        level,
        index: first + i,
        hashes: hashes.subarray(i * tileBytes, (i + 1) * tileBytes),
      }));
      changed.push(...tiles);
      added = tiles.filter((tile) => tile.hashes.length === tileBytes).map((t) => rootWithin(t.hashes, 0, TILE_WIDTH));
    }
    for (const tile of changed) this.add(tile);
    return changed;
  }

  private subtreeHash(subtree: Span): Buffer {
    const { offset, count, ...address } = locate(subtree);
    return rootWithin(this.hashesIn(address, offset + count), offset, count);
  }

  private hashesIn(address: TileAddress, count: number): Buffer {
    const hashes = this.tiles.get(keyOf(address)) ?? Buffer.alloc(0);
    if (hashes.length < count * HASH_BYTES) throw new DamagedTreeError(address);
    return hashes.subarray(0, count * HASH_BYTES);
  }
}
