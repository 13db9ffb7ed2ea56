import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Database, NotFoundError, toUuid } from '#platform';
import { batchStream } from '../domain/batch.js';
import { batchFromRow, type BatchRow } from '../store/batch-rows.js';
import type { Batch } from './message.dto.js';

export class GetBatch extends Query<Batch> {
  constructor(
    readonly accountId: string,
    readonly batchId: string,
  ) {
    super();
  }
}

@QueryHandler(GetBatch)
export class GetBatchHandler implements IQueryHandler<GetBatch> {
  constructor(private readonly database: Database) {}

  async execute({ accountId, batchId }: GetBatch): Promise<Batch> {
    const [row] = await this.database.read((session) =>
      session.query<BatchRow>('SELECT * FROM batches WHERE id = $1', [toUuid(batchStream(accountId, batchId))]),
    );
    if (!row) throw new NotFoundError(`No message of account ${accountId} has named the batch ${batchId}.`);
    const { size, completedItems, failedItems, messageId } = batchFromRow(row);
    return {
      batch_id: batchId,
      batch_size: size,
      total_items: completedItems + failedItems,
      completed_items: completedItems,
      failed_items: failedItems,
      status: messageId ? 'completed' : 'open',
      message_id: messageId,
    };
  }
}
