import { ACCOUNT_ID } from '#accounts';
import { FOREIGN_ID } from '#deliveries';
import { idShape, IntegerField, PageOf, PageParams, TextField, TimeField } from '#platform';

export class RejectedMessage {
  @TextField('Its id.', idShape('rej'))
  id!: string;

  @TextField('What is wrong with it.')
  reason!: string;

  @TextField('The Kafka topic.')
  topic!: string;

  @IntegerField('The Kafka partition.')
  partition!: number;

  @TextField('The Kafka offset, as text because it has 64 bits.')
  offset!: string;

  @TextField('Its account, if that could be read.', { nullable: true })
  account_id!: string | null;

  @TextField('Its job, if that could be read.', { nullable: true })
  job_id!: string | null;

  @TextField('Its batch, if that could be read. Version 0.1.0 did not keep it.', { nullable: true })
  batch_id!: string | null;

  @TextField("For admins only: the record's first 256 KiB in base64, or `null` once erased.", {
    optional: true,
    nullable: true,
  })
  raw?: string | null;

  @TimeField('When it was set aside.')
  created_at!: Date;
}

export class RejectedMessagePage extends PageOf(RejectedMessage) {}

export class RejectedMessageQuery extends PageParams {
  @TextField('Only those of this account.', { ...ACCOUNT_ID, optional: true })
  account_id?: string;

  @TextField('Only those of this job.', { ...FOREIGN_ID, optional: true })
  job_id?: string;

  @TextField('Only those of this batch.', { ...FOREIGN_ID, optional: true })
  batch_id?: string;
}
