import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Allow, Caller, KeyRing, READERS, WithoutTurns, type CallerKey } from '#access';
import { Operation, problemResponse } from '#platform';
import { PAGE_BYTES, pageJson } from './feed-items.js';
import { FeedPage, FeedQuery } from './feed.dto.js';
import { ReadFeed, type FeedRead } from './read-feed.js';
import { MessageWatch } from './waiting/message-watch.js';
import { OpenCalls } from './waiting/open-calls.js';

/** Aborted when the time is up, or when the caller leaves. */
function patienceOf(reply: FastifyReply, seconds: number): AbortSignal {
  if (seconds === 0 || reply.raw.destroyed) return AbortSignal.abort();
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), seconds * 1000);
  reply.raw.once('close', () => {
    clearTimeout(timer);
    patience.abort();
  });
  return patience.signal;
}

@ApiTags('Messages')
@Controller('v1/accounts/:account_id/feed')
export class FeedController {
  private readonly calls = new OpenCalls();

  constructor(
    private readonly queries: QueryBus,
    private readonly watch: MessageWatch,
    private readonly keyRing: KeyRing,
  ) {}

  @Get()
  @Allow(...READERS)
  @WithoutTurns()
  @Operation("Read the feed of an account's messages", {
    returns: FeedPage,
    description:
      'Every message, accepted or skipped, once, in the order in which they were recorded. ' +
      `A page ends early once it holds ${PAGE_BYTES / 1024 / 1024} MiB.`,
  })
  @ApiResponse({
    status: 410,
    ...problemResponse('Messages after the cursor were archived, or a restore undid some before it.'),
  })
  async readFeed(
    @Param('account_id') accountId: string,
    @Query() { after, limit, wait }: FeedQuery,
    @Caller() caller: CallerKey,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Buffer> {
    const patience = patienceOf(reply, wait);
    const { items, nextCursor } = await this.calls.during(caller, accountId, async (inTurn) => {
      const read = (cursor: string | undefined): Promise<FeedRead> =>
        inTurn(() => this.queries.execute(new ReadFeed({ accountId, after: cursor, limit })));
      let page = await read(after);
      while (page.items.length === 0 && (await this.watch.waitForMessage(accountId, page.readUpTo, patience))) {
        page = await read(page.nextCursor);
      }
      return page;
    });
    if (wait > 0 && items.length > 0) await this.requireKeyStillWorks(reply.request);
    reply.type('application/json; charset=utf-8');
    return pageJson(items, nextCursor);
  }

  /** A key that was revoked during the wait must not be shown the message that ends it. */
  private async requireKeyStillWorks({ headers }: FastifyRequest): Promise<void> {
    await this.keyRing.identify(headers.authorization?.split(' ').at(-1) ?? '');
  }
}
