import { Injectable } from '@nestjs/common';
import { archivedUpTo, type EventFilter, readEvents, readFirstEvents, type StoredEvent } from '#event-store';
import { Database } from '#platform';
import { HASH_BYTES } from '../tree/hashes.js';
import type { Span } from '../tree/spans.js';
import { loadTiles } from '../tree/stored-tiles.js';
import { DamagedTreeError, rootWithin, spanOfTile, TILE_WIDTH, type TileSet } from '../tree/tiles.js';
import { Archive } from './archive.js';

/**
 * All of history and its tree, wherever they lie. The database is asked first: what it lacks then was in a recorded
 * segment already, so nothing is missed while the archiver works. No connection is held while a segment is fetched.
 */
@Injectable()
export class History {
  constructor(
    private readonly database: Database,
    private readonly archive: Archive,
  ) {}

  async events(filter: EventFilter): Promise<StoredEvent[]> {
    const here = await this.database.read((session) => readEvents(session, filter));
    const descending = filter.order === 'desc';
    // Nothing beyond the end of a full page can get into it.
    const end = here.length === filter.limit ? here.at(-1)?.position : undefined;
    const narrowed = end === undefined ? filter : { ...filter, [descending ? 'after' : 'before']: end };
    const archived = await this.archive.readEvents(narrowed);
    if (archived.length === 0) return here;
    return [...new Map([...archived, ...here].map((event) => [event.position, event])).values()]
      .sort((a, b) => (descending ? b.position - a.position : a.position - b.position))
      .slice(0, filter.limit);
  }

  /** The event that begins each of these streams. */
  async firstEvents(streams: readonly string[]): Promise<StoredEvent[]> {
    const firsts = await this.database.read((session) => readFirstEvents(session, streams));
    const found = new Set(firsts.map(({ stream }) => stream));
    // Ids sort by time, so streams that began in one segment are asked for one after another.
    for (const stream of [...new Set(streams)].filter((one) => !found.has(one)).sort()) {
      firsts.push(...(await this.archive.readEvents({ stream, limit: 1 })));
    }
    return firsts;
  }

  /** The tiles for these nodes. A lowest tile that has left is made again from its segment, and held to the level above. */
  async tiles(spans: readonly Span[]): Promise<TileSet> {
    const tiles = await this.database.read((session) => loadTiles(session, spans));
    const lacking = tiles.lackingFor(spans).filter(({ level }) => level === 0);
    if (lacking.length === 0) return tiles;
    const { upTo, above } = await this.database.read(async (session) => ({
      upTo: await archivedUpTo(session),
      above: await loadTiles(session, lacking.map(spanOfTile)),
    }));
    for (const address of lacking.sort((a, b) => a.index - b.index)) {
      const span = spanOfTile(address);
      if (span.end > upTo) continue;
      const hashes = Buffer.concat(await this.archive.leafHashes(span.start, span.end));
      const fits =
        hashes.length === TILE_WIDTH * HASH_BYTES && rootWithin(hashes, 0, TILE_WIDTH).equals(above.hashOf(span));
      if (!fits) throw new DamagedTreeError(address);
      tiles.add({ ...address, hashes });
    }
    return tiles;
  }
}
