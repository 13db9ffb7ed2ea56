import { IntersectionType } from '@nestjs/swagger';
import { FOREIGN_ID, PayloadField, DELIVERY_STATUSES, type DeliveryStatus } from '#deliveries';
import { EventTypeField } from '#event-types';
import {
  ACCOUNT_ID,
  ChoiceField,
  FieldProblem,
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
import { ArchivedMatches } from '../archive/archive-search.js';
import { SKIP_REASONS, type SkipReason } from '../domain/message.js';

const MESSAGE_STATUSES = ['accepted', 'skipped'] as const;

export class MessageDelivery {
  @TextField("The delivery's id.", idShape('dlv'))
  id!: string;

  @TextField("`null` when it goes to the message's own `webhook_url`.", { ...idShape('ep'), nullable: true })
  endpoint_id!: string | null;

  @ChoiceField('Its status now.', DELIVERY_STATUSES)
  status!: DeliveryStatus;
}

export class MessageSource {
  @TextField('The Kafka topic.')
  topic!: string;

  @IntegerField('The Kafka partition.')
  partition!: number;

  @TextField('The Kafka offset, as text because it has 64 bits.')
  offset!: string;
}

export class Message {
  @TextField('Its id, which receivers see as `X-PdfRelay-Message`.', idShape('msg'))
  id!: string;

  @TextField('Whose it is.', ACCOUNT_ID)
  account_id!: string;

  @EventTypeField('The event type.')
  event!: string;

  @TextField('Its `data.job_id`.', NULLABLE)
  job_id!: string | null;

  @TextField('Its `data.batch_id`.', NULLABLE)
  batch_id!: string | null;

  @ChoiceField('What routing made of it on arrival: `skipped` had nowhere to go.', MESSAGE_STATUSES)
  status!: (typeof MESSAGE_STATUSES)[number];

  @ChoiceField('Why it was skipped.', SKIP_REASONS, NULLABLE)
  reason!: SkipReason | null;

  @TextField('The reason in words.', NULLABLE)
  detail!: string | null;

  @NestedField('Its deliveries, oldest first, with those that a resend or replay added.', [String])
  delivery_ids!: string[];

  @NestedField('What has become of each of them. A skipped message has some once it is resent.', [MessageDelivery])
  deliveries!: MessageDelivery[];

  @NestedField(
    'Each place where `data` does not fit the schema of its type, and an `ID` or `Timestamp` that was ignored.',
    [FieldProblem],
    OPTIONAL,
  )
  warnings?: FieldProblem[];

  @NestedField(
    'For staff: the Kafka record that held it. `null` if it came over HTTP or the service made it.',
    MessageSource,
    NULLABLE,
  )
  source!: MessageSource | null;

  @TimeField('When it happened, as the producer said.')
  timestamp!: Date;

  @TimeField('When it was recorded.')
  created_at!: Date;
}

export class MessageDetail extends Message {
  @PayloadField()
  payload!: unknown;
}

export class MessagePage extends IntersectionType(PageOf(Message), ArchivedMatches) {}

export class MessageQuery extends IntersectionType(PeriodParams, PageParams) {
  @TextField('Only those with this job, batch, message or delivery id. Not together with `job_id` or `batch_id`.', {
    optional: true,
    minLength: 1,
    maxLength: 512,
  })
  q?: string;

  @TextField('Only those of this job.', { ...FOREIGN_ID, optional: true })
  job_id?: string;

  @TextField('Only those of this batch and its items.', { ...FOREIGN_ID, optional: true })
  batch_id?: string;

  @ChoiceField('Only those with this status.', MESSAGE_STATUSES, OPTIONAL)
  status?: Message['status'];

  @EventTypeField('Only those of this event type.', OPTIONAL)
  event?: string;
}
