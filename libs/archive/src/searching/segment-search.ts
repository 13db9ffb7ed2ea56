import { Injectable } from '@nestjs/common';
import { archivedUpTo } from '#event-store';
import { ArchiveSearch, type ArchivedMatches, type ArchivedMessage, type MessageSearch } from '#messages';
import { Database, Log, UnavailableError, type Page } from '#platform';
import { ArchiveReader } from '../reading/archive-reader.js';
import { anySegmentLacksNames } from '../reading/find-segments.js';
import { ArchivedSearch } from './find-archived.js';

const NOT_INDEXED =
  'Part of the archive is not indexed by job and batch yet, so this search cannot know what it holds.';
const NOT_READ = 'Part of the archive cannot be read at present, so this search cannot know what it holds.';

/** The archive as `messages` asks for it. */
@Injectable()
export class SegmentSearch extends ArchiveSearch {
  constructor(
    private readonly database: Database,
    private readonly reader: ArchiveReader,
    private readonly log: Log,
  ) {
    super();
  }

  async addTo<Found extends Page<{ id: string }>>(
    page: Found,
    accountId: string | null,
    search: MessageSearch,
  ): Promise<Found & ArchivedMatches> {
    if ((search.q ?? search.job_id ?? search.batch_id) === undefined) return page;
    const { archived, ...gap } = await this.find(accountId, search);
    const here = new Set(page.data.map(({ id }) => id));
    const ids = [...new Set([...here, ...archived.map(({ id }) => id)])].sort().reverse();
    const shown = new Set(ids.slice(0, search.limit));
    return {
      ...page,
      data: page.data.filter(({ id }) => shown.has(id)),
      next_cursor: ids.length > search.limit ? (ids[search.limit - 1] ?? null) : page.next_cursor,
      archived: archived.filter(({ id }) => shown.has(id) && !here.has(id)),
      ...gap,
    };
  }

  /** A store that is down must not hide what the database has. */
  private async find(
    accountId: string | null,
    search: MessageSearch,
  ): Promise<{ archived: ArchivedMessage[]; archive_gap?: string }> {
    if ((await this.database.read(archivedUpTo)) === 0) return { archived: [] };
    // Asked first: a segment that is indexed during the search may have been passed over.
    const isPartial = await this.database.read(anySegmentLacksNames);
    try {
      const archived = await new ArchivedSearch(this.database, this.reader, accountId, search).run();
      return isPartial ? { archived, archive_gap: NOT_INDEXED } : { archived };
    } catch (error) {
      if (!(error instanceof UnavailableError)) throw error;
      this.log.warn({ cause: error.message }, 'a search could not read the archive');
      // The cause names the store, and only staff search all accounts.
      return { archived: [], archive_gap: accountId === null ? `${NOT_READ} ${error.message}` : NOT_READ };
    }
  }
}
