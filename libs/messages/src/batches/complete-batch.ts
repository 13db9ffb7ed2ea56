import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ItemCall } from '#access';
import { readOwnUrls } from '#deliveries';
import { EventStore } from '#event-store';
import { CommandOf } from '#platform';
import { derivedCompletion } from '../domain/derived-completion.js';
import type { Arrival } from '../intake/draft.js';
import { MessageWriter, type Recorded } from '../intake/message-writer.js';
import { OwnUrls } from '../intake/own-urls.js';
import { recordArrivals } from '../intake/record-arrivals.js';
import { RoutingCache } from '../intake/routing-cache.js';
import { lockBatches } from '../store/batch-rows.js';
import { requireBatch } from './get-batch.js';

/** Sends a batch's `batch.completed` with the counts so far. If it has one already, the outcome is `duplicate`. */
export class CompleteBatch extends CommandOf<ItemCall, Recorded>() {}

@CommandHandler(CompleteBatch)
export class CompleteBatchHandler implements ICommandHandler<CompleteBatch> {
  constructor(
    private readonly store: EventStore,
    private readonly routing: RoutingCache,
    private readonly ownUrls: OwnUrls,
  ) {}

  execute({ accountId, id: batchId, actor }: CompleteBatch): Promise<Recorded> {
    return this.store.write(async (tx) => {
      // Asked first, because loading the routing would create an account that does not exist.
      const found = await requireBatch(tx, accountId, batchId);
      const routing = await this.routing.load(tx, new Map([[accountId, actor]]));
      // Intake takes the same lock to count an item, so the counts are those of the moment of completion.
      const [batch = found] = await lockBatches(tx, [found.id]);

      const { urlMessageId } = batch;
      const urls = await readOwnUrls(tx, urlMessageId ? [urlMessageId] : []);
      const ownUrl = urlMessageId ? this.ownUrls.reuse(urls.get(urlMessageId) ?? null) : null;
      const message = derivedCompletion(batch, batch, tx.now);
      const arrival: Arrival = { message, actor, ownUrl, derived: 'on request' };
      const writer = new MessageWriter(tx);
      await recordArrivals(tx, [arrival], { routing, ownUrls: this.ownUrls, writer });
      return writer.outcomeOf(arrival);
    });
  }
}
