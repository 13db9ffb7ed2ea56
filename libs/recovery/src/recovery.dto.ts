import { IntersectionType } from '@nestjs/swagger';
import {
  DELIVERY_STATUSES,
  DestinationFilter,
  OriginField,
  STANDINGS,
  type AttemptError,
  type DeliveryStatus,
  type Standing,
} from '#deliveries';
import { AsOfField, BulkRequest } from '#event-store';
import {
  BooleanField,
  ChoiceField,
  idShape,
  IntegerField,
  NestedField,
  NULLABLE,
  OPTIONAL,
  TextField,
  TimeField,
} from '#platform';
import { ATTEMPT_ERRORS } from '#sender';

export class Count {
  @IntegerField('How many deliveries the call set going, or would in a dry run.')
  count!: number;

  @IntegerField('How many of them wait for a pause to end.')
  paused!: number;

  @IntegerField("From replay and recover: how many more do not pass their endpoint's filter, if any.", OPTIONAL)
  filtered?: number;

  @AsOfField()
  as_of?: Date;
}

export class RecoverRequest extends BulkRequest {
  @TimeField(
    'Messages recorded at or after this time, even before the endpoint existed. Default: all that is owed.',
    OPTIONAL,
  )
  since?: Date;
}

export class Recovery extends Count {
  @TimeField('None of them was recorded before this time. `null` if no time was given and there are none.', NULLABLE)
  since!: Date | null;
}

export class ReplayRequest extends BulkRequest {
  @TimeField('Messages recorded at or after this time. A date alone means midnight UTC.')
  since!: Date;

  @TimeField('Messages recorded before this time.', OPTIONAL)
  until?: Date;
}

export class RetryFilter extends IntersectionType(DestinationFilter, BulkRequest) {
  @ChoiceField('Retry those with this status. Default: `failed`.', DELIVERY_STATUSES, OPTIONAL)
  status: DeliveryStatus = 'failed';

  @OriginField('Only those whose last attempt went to this origin.')
  origin?: string;

  @ChoiceField('Only those whose last attempt failed for this reason.', ATTEMPT_ERRORS, OPTIONAL)
  error?: AttemptError;

  @IntegerField('Only those whose last attempt got this HTTP status.', { optional: true, minimum: 100, maximum: 999 })
  status_code?: number;
}

export class CrossAccountRetryFilter extends RetryFilter {
  @BooleanField(
    '`origin`, `error` and `status_code` choose failing destinations, as in their list, and not deliveries.',
    OPTIONAL,
  )
  by_destination?: boolean;
}

export class ResendRequest {
  @TextField('The endpoint to send it to, whatever types that wants.', idShape('ep'))
  endpoint_id!: string;
}

export class Destination {
  @TextField("`null` for messages' own URLs.", { ...idShape('ep'), nullable: true })
  endpoint_id!: string | null;

  @TextField('Its scheme, host and port.')
  origin!: string;
}

export class MessageDestination extends Destination {
  @ChoiceField(
    'Where the message stands there. `in_flight`: an attempt is under way, or is the next thing due.',
    STANDINGS,
  )
  standing!: Standing;

  @TextField('Its newest delivery there; `null` if it was missed.', { ...idShape('dlv'), nullable: true })
  delivery_id!: string | null;

  @IntegerField('How often it has arrived there.')
  arrivals!: number;

  @TimeField('When it last did.', NULLABLE)
  arrived_at!: Date | null;
}

export class MessageDestinationList {
  @NestedField('Each destination that the message was sent to, or that missed it.', [MessageDestination])
  data!: MessageDestination[];
}
