import { OriginField, type AttemptError } from '#deliveries';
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
import { Count, Destination } from '../recovery.dto.js';

export const MOST_LISTED = 1000;

export class Undelivered extends Destination {
  @IntegerField('How many messages wait for a retry.')
  waiting!: number;

  @IntegerField('How many are owed: they will not arrive unless they are recovered.')
  failed!: number;

  @IntegerField('The part of `failed` that came while the endpoint was disabled, and so has no delivery.')
  missed!: number;

  @TimeField('When the oldest of them all was recorded.')
  oldest_at!: Date;

  @BooleanField('The endpoint or the account is paused.')
  paused!: boolean;

  @BooleanField('The endpoint is disabled, and must be enabled before anything is recovered.')
  disabled!: boolean;

  @ChoiceField('Why the newest of them last failed; `null` if it never did.', ATTEMPT_ERRORS, NULLABLE)
  last_error!: AttemptError | null;

  @TextField('The same, in words.', NULLABLE)
  last_error_message!: string | null;

  @IntegerField('The HTTP status that that attempt got.', NULLABLE)
  last_status_code!: number | null;
}

export class RequestsInFlight extends Destination {
  @IntegerField('How many requests are under way.')
  count!: number;

  @TimeField('When the first of them began.')
  oldest_started_at!: Date;
}

export class UndeliveredList {
  @NestedField(`The destinations at which something waits or is owed, the most first. Up to ${MOST_LISTED}.`, [
    Undelivered,
  ])
  data!: Undelivered[];

  @NestedField('The destinations that have yet to answer a request. Those messages are not in `data`.', [
    RequestsInFlight,
  ])
  in_flight!: RequestsInFlight[];
}

export class UndeliveredScope extends BulkRequest {
  @TextField('Only this endpoint.', { ...idShape('ep'), optional: true })
  endpoint_id?: string;

  @OriginField("Only messages' own URLs at this origin.")
  origin?: string;

  @TimeField('Only messages recorded at or after this time.', OPTIONAL)
  since?: Date;
}

export class Recovered extends Count {
  @IntegerField('How many more were passed over, because their endpoint is disabled.')
  disabled!: number;
}

export class Dismissed {
  @IntegerField('How many messages the call dismissed, or would in a dry run.')
  count!: number;

  @AsOfField()
  as_of?: Date;
}
