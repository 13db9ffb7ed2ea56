import { ApiProperty, getSchemaPath, IntersectionType } from '@nestjs/swagger';
import { EventTypeField } from '#event-types';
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
import { ATTEMPT_ERRORS } from '#sender';
import { DELIVERY_STATUSES, type DeliveryStatus } from '../domain/delivery.js';
import type { AttemptError, DeliverySource, Trigger } from '../domain/events.js';
import { DESTINATION_KINDS, type DestinationKind } from '../store/match-deliveries.js';
import { FOREIGN_ID } from './foreign-id.js';
import { OriginField } from './origin-field.js';

export function PayloadField(): PropertyDecorator {
  return ApiProperty({
    description: 'The body that is sent; `null` once erased.',
    oneOf: [{ $ref: getSchemaPath('WebhookPayload') }, { type: 'null' }],
  });
}

export class Delivery {
  @TextField('Its id, which receivers see as `webhook-id`.', idShape('dlv'))
  id!: string;

  @TextField('Whose it is.', ACCOUNT_ID)
  account_id!: string;

  @TextField('The message that it carries.', idShape('msg'))
  message_id!: string;

  @EventTypeField('The event type.')
  event!: string;

  @TextField("The message's `data.job_id`.", NULLABLE)
  job_id!: string | null;

  @TextField("The message's `data.batch_id`.", NULLABLE)
  batch_id!: string | null;

  @TextField("`null` when it goes to the message's own `webhook_url`.", { ...idShape('ep'), nullable: true })
  endpoint_id!: string | null;

  @TextField(
    'Where its last attempt went, or its first is to go. Any password is masked; once erased, only the origin.',
  )
  url!: string;

  @ChoiceField('`pending` until an attempt has ended, `retrying` while another is due.', DELIVERY_STATUSES)
  status!: DeliveryStatus;

  @ChoiceField('Why it exists: routing, or a later call.', ['routed', 'test', 'replay', 'resend'])
  source!: DeliverySource;

  @BooleanField('Whether it is a test send.')
  test!: boolean;

  @IntegerField('How many attempts have ended.')
  attempt_count!: number;

  @TimeField('When the next automatic attempt is due.', NULLABLE)
  next_attempt_at!: Date | null;

  @TimeField('When a manual retry was asked for, until that attempt has ended.', NULLABLE)
  retry_requested_at!: Date | null;

  @TimeField('When the request that is under way began, if one is.', NULLABLE)
  in_flight_since!: Date | null;

  @IntegerField('The HTTP status that the last attempt got.', NULLABLE)
  last_status_code!: number | null;

  @ChoiceField('Why the last attempt failed.', ATTEMPT_ERRORS, NULLABLE)
  last_error!: AttemptError | null;

  @TextField('Why it is not sent now: a pause, order, or a fault on our side. Waiting uses up no retry.', NULLABLE)
  waiting_reason!: string | null;

  @TextField("The delivery at the front of its ordered endpoint's line, if it waits behind one.", {
    ...idShape('dlv'),
    nullable: true,
  })
  waiting_for!: string | null;
  @TextField('The OpenTelemetry trace of its message and attempts; `null` if tracing was off.', NULLABLE)
  trace_id!: string | null;

  @TimeField('When it was requested.')
  created_at!: Date;

  @TimeField('The time of its last event.')
  updated_at!: Date;
}

export class DeliveryPage extends PageOf(Delivery) {}

export class Attempt {
  @IntegerField('Its place among the attempts, from 1.')
  number!: number;

  @ChoiceField('Whether the schedule or a call asked for it.', ['automatic', 'manual'])
  trigger!: Trigger;

  @TextField('Where it went. Any password is masked; once erased, only the origin.')
  url!: string;

  @TimeField('When it began.')
  started_at!: Date;

  @IntegerField('How long it took; `null` if it was abandoned.', NULLABLE)
  duration_ms!: number | null;

  @ChoiceField('`abandoned`: the sender died, so the outcome is unknown.', ['succeeded', 'failed', 'abandoned'])
  outcome!: 'succeeded' | 'failed' | 'abandoned';

  @IntegerField('The HTTP status, if one arrived.', NULLABLE)
  status_code!: number | null;

  @ChoiceField('The kind of failure.', ATTEMPT_ERRORS, NULLABLE)
  error!: AttemptError | null;

  @TextField('The failure in words.', NULLABLE)
  error_message!: string | null;

  @BooleanField(
    'Present if a kept connection was closing, an OAuth token got a 401, or a client certificate needs TLS 1.2. The next attempt follows at once, and no retry is used up.',
    OPTIONAL,
  )
  free?: boolean;

  @TextField(
    'The first 4 KiB of the response, as text; `null` if there was none or it is erased, and for auditors, support and read-only links.',
    NULLABLE,
  )
  response_body!: string | null;
}

export class DeliveryDetail extends Delivery {
  @PayloadField()
  payload!: unknown;

  @NestedField('Its attempts, oldest first.', [Attempt])
  attempts!: Attempt[];
}

export class DestinationFilter extends PeriodParams {
  @TextField('Only those to this endpoint.', { ...idShape('ep'), optional: true })
  endpoint_id?: string;

  @ChoiceField("Only those to saved endpoints, or only those to messages' own URLs.", DESTINATION_KINDS, OPTIONAL)
  destination?: DestinationKind;

  @EventTypeField('Only those of this event type.', OPTIONAL)
  event?: string;
}

export class DeliveryQuery extends IntersectionType(DestinationFilter, PageParams) {
  @ChoiceField('Only those with this status.', DELIVERY_STATUSES, OPTIONAL)
  status?: DeliveryStatus;

  @ChoiceField('Only those that `GET …/undelivered` counts.', ['true'], OPTIONAL)
  undelivered?: 'true';

  @OriginField("With `undelivered`: only those to messages' own URLs at this origin.")
  origin?: string;

  @TextField('Only those of this message.', { ...idShape('msg'), optional: true })
  message_id?: string;

  @TextField('Only those of this job.', { ...FOREIGN_ID, optional: true })
  job_id?: string;

  @TextField('Only those of this batch and its items.', { ...FOREIGN_ID, optional: true })
  batch_id?: string;
}
