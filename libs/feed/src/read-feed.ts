import { GoneException } from '@nestjs/common';
import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { requireAccount } from '#accounts';
import { lastPosition } from '#event-store';
import { readArchiveMark } from '#messages';
import { Database, QueryOf, type Session } from '#platform';
import { CursorKey } from './cursor/cursor-key.js';
import { CursorText, type FeedCursor } from './cursor/cursor-text.js';
import { BEGINNING, isInHistory, placeAt } from './cursor/place.js';
import { readItems, type FeedItem } from './feed-items.js';

/** As `after`, it passes over every message so far. */
export const NOW = 'now';

const START_AGAIN = 'Leave out "after" to read again from the oldest message that is kept, and pass over ids you know.';

export interface FeedRead {
  readonly items: readonly FeedItem[];
  readonly nextCursor: string;
  /** The position that `nextCursor` stands for. */
  readonly readUpTo: number;
}

/** One page of an account's feed, as it is now. */
export class ReadFeed extends QueryOf<{ accountId: string; after: string | undefined; limit: number }, FeedRead>() {}

type Start = Pick<FeedCursor, 'readUpTo' | 'lastMessage'>;

async function resume(session: Session, { readUpTo, lastMessage }: FeedCursor): Promise<Start> {
  if (await isInHistory(session, readUpTo)) return { readUpTo, lastMessage };
  if (await isInHistory(session, lastMessage)) return { readUpTo: lastMessage, lastMessage };
  throw new GoneException(`The database was restored to a time before this cursor. ${START_AGAIN}`);
}

async function begin(session: Session, after: string | undefined): Promise<Start> {
  const place = after === NOW ? await placeAt(session, await lastPosition(session)) : BEGINNING;
  return { readUpTo: place, lastMessage: place };
}

@QueryHandler(ReadFeed)
export class ReadFeedHandler implements IQueryHandler<ReadFeed> {
  constructor(
    private readonly database: Database,
    private readonly key: CursorKey,
  ) {}

  async execute({ accountId, after, limit }: ReadFeed): Promise<FeedRead> {
    const text = new CursorText(await this.key.read(), accountId);
    return this.database.read(async (session) => {
      await requireAccount(session, accountId);
      const cursor = after === undefined || after === NOW ? null : text.read(after);
      const start = await (cursor ? resume(session, cursor) : begin(session, after));
      // Positions commit in order, so nothing can still appear at or before `upTo`.
      const range = { after: start.readUpTo.position, upTo: await lastPosition(session) };
      const { items, readUpTo } = await readItems(session, { accountId, ...range, limit });

      // Read after the messages, so that it shows any that left too early to be among them. What had left before the
      // cursor was given out is no reason to refuse it: a reader that starts from the oldest message must get past that.
      const archived = await readArchiveMark(session, accountId);
      if (cursor && archived.position > range.after && archived.count !== cursor.archivedMessages) {
        throw new GoneException(`Messages after this cursor were archived. ${START_AGAIN}`);
      }
      const nextCursor = text.write({
        readUpTo: await placeAt(session, readUpTo),
        lastMessage: items.at(-1)?.place ?? start.lastMessage,
        archivedMessages: archived.count,
      });
      return { items, nextCursor, readUpTo };
    });
  }
}
