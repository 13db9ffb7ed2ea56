import { IntersectionType } from '@nestjs/swagger';
import { FOREIGN_ID } from '#deliveries';
import {
  ACCOUNT_ID,
  BooleanField,
  ChoiceField,
  idShape,
  IntegerField,
  NestedField,
  NULLABLE,
  OPTIONAL,
  PageOf,
  PageParams,
  PeriodParams,
  TextField,
  TimeField,
} from '#platform';
import { KEPT_STATES, REJECTED_STATUSES, type KeptState, type RejectedStatus } from './rejected-rows.js';

const WITH_RAW = { optional: true, nullable: true };

export class KafkaHeader {
  @TextField('Its name, which may occur more than once.')
  name!: string;

  @TextField('Its value in base64.', NULLABLE)
  value!: string | null;
}

export class RejectedMessage {
  @TextField('Its id.', idShape('rej'))
  id!: string;

  @ChoiceField('`open` until an admin redrives or dismisses it, or its account is closed.', REJECTED_STATUSES)
  status!: RejectedStatus;

  @TextField('What was wrong with it when it arrived.')
  reason!: string;

  @TextField('The Kafka topic.')
  topic!: string;

  @IntegerField('The Kafka partition.')
  partition!: number;

  @TextField('The Kafka offset, as text because it has 64 bits.')
  offset!: string;

  @TextField('Its account, if that could be read. After a redrive, that of its message.', NULLABLE)
  account_id!: string | null;

  @TextField('Its job, if that could be read.', NULLABLE)
  job_id!: string | null;

  @TextField('Its batch, if that could be read. Version 0.1.0 did not keep it.', NULLABLE)
  batch_id!: string | null;

  @TextField('The message that a redrive made of it, or found it to be a duplicate of.', {
    ...idShape('msg'),
    nullable: true,
  })
  message_id!: string | null;

  @ChoiceField('How much of its value is here. Unless it is `whole`, a redrive needs a `message`.', KEPT_STATES)
  kept!: KeptState;

  @TextField("For admins only: the record's first 256 KiB in base64, or `null` once erased.", WITH_RAW)
  raw?: string | null;

  @TextField(
    'With `raw`, for a single record: its message as text to correct and redrive, out of any framing or envelope. ' +
      'A binary CloudEvent is given as a structured one. `null` once erased, and for Avro or Protobuf that could not be decoded.',
    WITH_RAW,
  )
  message_text?: string | null;

  @TextField('With `raw`: the first 1 KiB of its key in base64. `null` if it had none, or that is not kept.', WITH_RAW)
  key?: string | null;

  @NestedField('With `raw`: up to 64 headers of 8 KiB in all. `null` if they are not kept.', [KafkaHeader], WITH_RAW)
  headers?: KafkaHeader[] | null;

  @BooleanField('With `raw`: the key or the headers were over those limits.', OPTIONAL)
  key_or_headers_cut_short?: boolean;

  @TimeField("The Kafka record's own time. `null` if it had none, or that is not kept.", NULLABLE)
  timestamp!: Date | null;

  @TimeField('When it was set aside.')
  created_at!: Date;
}

export class RejectedMessagePage extends PageOf(RejectedMessage) {}

export class RawParams {
  @BooleanField(
    '`false` leaves out `raw`, `key` and `headers`. An admin who reads those is noted in history.',
    OPTIONAL,
  )
  raw?: boolean;
}

export class RejectedMessageFilter extends PeriodParams {
  @TextField('Only those from this Kafka topic.', { optional: true, minLength: 1, maxLength: 249 })
  topic?: string;

  @TextField('Only those of this account.', { ...ACCOUNT_ID, optional: true })
  account_id?: string;

  @TextField('Only those of this job.', { ...FOREIGN_ID, optional: true })
  job_id?: string;

  @TextField('Only those of this batch.', { ...FOREIGN_ID, optional: true })
  batch_id?: string;
}

export class RejectedMessageQuery extends IntersectionType(RejectedMessageFilter, RawParams, PageParams) {
  @ChoiceField('Only those with this status.', REJECTED_STATUSES, OPTIONAL)
  status?: RejectedStatus;
}
