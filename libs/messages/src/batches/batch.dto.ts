import {
  ACCOUNT_ID,
  ChoiceField,
  idShape,
  IntegerField,
  NULLABLE,
  OPTIONAL,
  PageOf,
  PageParams,
  TextField,
  TimeField,
} from '#platform';
import { missingItems, type Batch as BatchState } from '../domain/batch.js';

export class Batch {
  @TextField('Whose it is.', ACCOUNT_ID)
  account_id!: string;

  @TextField("The producer's id for it.")
  batch_id!: string;

  @IntegerField('How many items it is to have, if an item said so.', NULLABLE)
  batch_size!: number | null;

  @IntegerField('How many jobs have been counted so far.')
  total_items!: number;

  @IntegerField('How many of them completed.')
  completed_items!: number;

  @IntegerField('How many of them failed, by their latest report while the batch was open.')
  failed_items!: number;

  @IntegerField('How many jobs of `batch_size` have not been reported.', NULLABLE)
  missing_items!: number | null;

  @ChoiceField('`completed` once its `batch.completed` is recorded.', ['open', 'completed'])
  status!: 'open' | 'completed';

  @TextField('Its `batch.completed` message.', { ...idShape('msg'), nullable: true })
  message_id!: string | null;

  @TimeField('When its first message was recorded.')
  created_at!: Date;

  @TimeField('When an item was last counted, or it was completed.')
  updated_at!: Date;
}

export class BatchPage extends PageOf(Batch) {}

export class BatchQuery extends PageParams {
  @ChoiceField('Only open batches are listed, whether this is given or not.', ['open'], OPTIONAL)
  status?: 'open';

  @TextField('Only those of this account.', { ...ACCOUNT_ID, optional: true })
  account_id?: string;

  @TimeField('Begun at or after this time. A date alone means midnight UTC.', OPTIONAL)
  since?: Date;

  @TimeField('Begun before this time.', OPTIONAL)
  until?: Date;
}

export function showBatch(batch: BatchState): Batch {
  return {
    account_id: batch.accountId,
    batch_id: batch.batchId,
    batch_size: batch.size,
    total_items: batch.completedItems + batch.failedItems,
    completed_items: batch.completedItems,
    failed_items: batch.failedItems,
    missing_items: missingItems(batch),
    status: batch.messageId ? 'completed' : 'open',
    message_id: batch.messageId,
    created_at: batch.createdAt,
    updated_at: batch.updatedAt,
  };
}
