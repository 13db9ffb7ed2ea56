import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isConsistent, rootFromInclusion } from './check-proofs.js';
import { Frontier } from './frontier.js';
import { leafHash } from './hashes.js';
import { completeSubtrees, consistencySpans, inclusionSpans, type Span } from './spans.js';
import { DamagedTreeError, type Tile, TileSet, tilesFor } from './tiles.js';

// MTH, PATH and SUBPROOF as section 2.1 of RFC 6962 defines them, sharing no code with the implementation.
const sha256 = (...parts: Buffer[]) => createHash('sha256').update(Buffer.concat(parts)).digest();
const split = (n: number) => 2 ** Math.ceil(Math.log2(n) - 1);
const memo = new Map<string, Buffer>();
function mth(d: string[]): Buffer {
  if (d.length === 0) return sha256();
  if (d.length === 1) return sha256(Buffer.of(0), Buffer.from(d[0]));
  const key = `${d[0]}+${d.length}`;
  const k = split(d.length);
  if (!memo.has(key)) memo.set(key, sha256(Buffer.of(1), mth(d.slice(0, k)), mth(d.slice(k))));
  return memo.get(key)!;
}
function path(m: number, d: string[]): Buffer[] {
  if (d.length === 1) return [];
  const k = split(d.length);
  return m < k ? [...path(m, d.slice(0, k)), mth(d.slice(k))] : [...path(m - k, d.slice(k)), mth(d.slice(0, k))];
}
function subproof(m: number, d: string[], whole: boolean): Buffer[] {
  if (m === d.length) return whole ? [] : [mth(d)];
  const k = split(d.length);
  return m <= k
    ? [...subproof(m, d.slice(0, k), whole), mth(d.slice(k))]
    : [...subproof(m - k, d.slice(k), false), mth(d.slice(0, k))];
}

const leaves = (size: number) => Array.from({ length: size }, (_, i) => `leaf é ${i}`);
const sizes = Array.from({ length: 130 }, (_, i) => i + 1);
const hex = (hashes: Buffer[]) => hashes.map((hash) => hash.toString('hex')).join();
const head = (size: number) => ({ size, root: mth(leaves(size)) });

/** Stands where the table does: every operation sees only the tiles that it asked for. */
class Store {
  readonly tiles = new Map<string, Tile>();
  size = 0;

  load(spans: Span[]): TileSet {
    return new TileSet(tilesFor(spans).flatMap(({ level, index }) => this.tiles.get(`${level}/${index}`) ?? []));
  }

  hashes(spans: Span[]): Buffer[] {
    const tiles = this.load(spans);
    return spans.map((span) => tiles.hashOf(span));
  }

  grow(count: number): this {
    const added = leaves(this.size + count).slice(this.size);
    for (const tile of this.load([{ start: 0, end: this.size }]).append(this.size, added.map(leafHash))) {
      this.tiles.set(`${tile.level}/${tile.index}`, tile);
    }
    this.size += count;
    return this;
  }
}

describe('the Merkle tree', () => {
  it('has the root that the RFC defines, for every size to 130', () => {
    const [store, frontier] = [new Store(), Frontier.empty()];
    expect(frontier.root()).toEqual(mth([]));
    for (const size of sizes) {
      frontier.append(leafHash(leaves(size)[size - 1]));
      expect(frontier.root()).toEqual(head(size).root);
      expect(store.grow(1).hashes([{ start: 0, end: size }])).toEqual([head(size).root]);
    }
  });

  it('gives and accepts the inclusion proof that the RFC defines, for every leaf of every size to 130', () => {
    const tiles = new TileSet([...new Store().grow(130).tiles.values()]);
    for (const size of sizes) {
      const d = leaves(size);
      for (const [leaf, text] of d.entries()) {
        const proof = inclusionSpans(leaf, size).map((span) => tiles.hashOf(span));
        expect(hex(proof)).toBe(hex(path(leaf, d)));
        expect(rootFromInclusion(leaf, size, leafHash(text), proof)?.equals(mth(d))).toBe(true);
      }
    }
  });

  it('gives and accepts the consistency proof that the RFC defines, for every pair of sizes to 130', () => {
    const tiles = new TileSet([...new Store().grow(130).tiles.values()]);
    const heads = sizes.map(head);
    for (const newer of heads) {
      const d = leaves(newer.size);
      for (const older of heads.slice(0, newer.size)) {
        const proof = consistencySpans(older.size, newer.size).map((span) => tiles.hashOf(span));
        expect(hex(proof)).toBe(hex(subproof(older.size, d, true)));
        expect(isConsistent(older, newer, proof)).toBe(true);
      }
    }
  });

  it('is the same tree whatever the steps it grew in, across three levels of tiles', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 700 }), { minLength: 4, maxLength: 6 }), fc.nat(), (steps, n) => {
        const store = steps.reduce((grown, step) => grown.grow(step), new Store());
        const [d, leaf] = [leaves(store.size), n % store.size];
        expect(store.hashes([{ start: 0, end: store.size }])).toEqual([mth(d)]);
        expect(store.hashes(inclusionSpans(leaf, store.size))).toEqual(path(leaf, d));
        expect(store.hashes(consistencySpans(leaf + 1, store.size))).toEqual(subproof(leaf + 1, d, true));
      }),
      { seed: 6962, numRuns: 15 },
    );
  });

  it('refuses a proof with a hash changed, dropped or added, and one for another leaf or root', () => {
    const store = new Store().grow(130);
    const other = leafHash('other');
    const spoil = (proof: Buffer[]) => [
      [...proof, other],
      ...proof.flatMap((_, i) => [proof.with(i, other), proof.toSpliced(i, 1)]),
    ];
    fc.assert(
      fc.property(fc.integer({ min: 2, max: 130 }), fc.nat(), (size, n) => {
        const leaf = n % size;
        const [hash, newer, older] = [leafHash(leaves(size)[leaf]), head(size), head(leaf + 1)];
        const inclusion = store.hashes(inclusionSpans(leaf, size));
        const consistency = store.hashes(consistencySpans(older.size, size));
        for (const proof of spoil(inclusion))
          expect(rootFromInclusion(leaf, size, hash, proof)).not.toEqual(newer.root);
        expect(rootFromInclusion((leaf + 1) % size, size, hash, inclusion)).not.toEqual(newer.root);
        for (const proof of spoil(consistency)) expect(isConsistent(older, newer, proof)).toBe(false);
        expect(isConsistent({ ...older, root: other }, newer, consistency)).toBe(false);
        expect(isConsistent(older, { ...newer, root: other }, consistency)).toBe(false);
      }),
      { seed: 6962, numRuns: 60 },
    );
    expect(isConsistent(head(9), head(8), [])).toBe(false);
    expect(isConsistent(head(0), head(8), [])).toBe(true);
  });

  it('needs a handful of tiles for a proof among a trillion leaves', () => {
    const spans = inclusionSpans(123_456_789_012, 10 ** 12);
    expect(spans).toHaveLength(40);
    expect(tilesFor(spans).length).toBeLessThanOrEqual(16);
  });

  it('goes on from the complete subtrees of an earlier tree', () => {
    const earlier = new Store().grow(77).hashes(completeSubtrees({ start: 0, end: 77 }));
    const frontier = Frontier.after(77, earlier);
    for (const text of leaves(130).slice(77)) frontier.append(leafHash(text));
    expect(frontier.root()).toEqual(head(130).root);
    expect(Frontier.after(77, earlier.slice(1)).size).toBe(0);
  });

  it('does not take up hashes that were added to a tile behind its back', () => {
    const store = new Store().grow(5);
    const tile = store.tiles.get('0/0')!;
    store.tiles.set('0/0', { ...tile, hashes: Buffer.concat([tile.hashes, leafHash('planted')]) });
    expect(store.grow(3).hashes([{ start: 0, end: 8 }])).toEqual([head(8).root]);
  });

  it('says which events a missing tile was for', () => {
    const store = new Store().grow(100);
    store.tiles.delete('0/1');
    expect(() => store.hashes(inclusionSpans(40, 100))).toThrow(new DamagedTreeError({ level: 0, index: 1 }));
  });
});
