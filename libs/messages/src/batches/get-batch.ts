import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { ItemCall } from '#access';
import { Database, NotFoundError, QueryOf, toUuid, type Session } from '#platform';
import { batchStream, type Batch as BatchState } from '../domain/batch.js';
import { batchFromRow, type BatchRow } from '../store/batch-rows.js';
import { showBatch, type Batch } from './batch.dto.js';

export class GetBatch extends QueryOf<ItemCall, Batch>() {}

export async function requireBatch(session: Session, accountId: string, batchId: string): Promise<BatchState> {
  const id = toUuid(batchStream(accountId, batchId));
  const [row] = await session.query<BatchRow>('SELECT * FROM batches WHERE id = $1', [id]);
  if (!row) throw new NotFoundError(`No message of account ${accountId} has named the batch ${batchId}.`);
  return batchFromRow(row);
}

@QueryHandler(GetBatch)
export class GetBatchHandler implements IQueryHandler<GetBatch> {
  constructor(private readonly database: Database) {}

  async execute({ accountId, id: batchId }: GetBatch): Promise<Batch> {
    return showBatch(await this.database.read((session) => requireBatch(session, accountId, batchId)));
  }
}
