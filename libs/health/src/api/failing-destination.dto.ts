import { MOST_WAITING_COUNTED, OriginField, type AttemptError } from '#deliveries';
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
import { ATTEMPT_ERRORS } from '#sender';

export class FailingDestination {
  @TextField('Whose it is.', ACCOUNT_ID)
  account_id!: string;

  @TextField("`null` for the account's per-request URLs to this origin.", { ...idShape('ep'), nullable: true })
  endpoint_id!: string | null;

  @TextField('Its scheme, host and port.')
  origin!: string;

  @TimeField('When the first attempt failed that no success, new URL or enabling has followed.')
  failing_since!: Date;

  @ChoiceField('Why the last attempt failed.', ATTEMPT_ERRORS)
  last_error!: AttemptError;

  @TextField('The same, in words.')
  last_error_message!: string;

  @IntegerField('The HTTP status that the last attempt got.', NULLABLE)
  last_status_code!: number | null;

  @IntegerField(`How many deliveries have an attempt to come or in flight. Counting stops at ${MOST_WAITING_COUNTED}.`)
  waiting!: number;

  @TimeField('When the first of them is due, which is in the past once its attempt is near or under way.', NULLABLE)
  next_attempt_at!: Date | null;
}

export class FailingDestinationPage extends PageOf(FailingDestination) {}

export class FailingDestinationQuery extends PageParams {
  @OriginField('Only those at this origin.')
  origin?: string;

  @TextField('Only those at this host, with its port if it has one, by `http` or `https`.', OPTIONAL)
  host?: string;

  @ChoiceField('Only those whose last attempt failed for this reason.', ATTEMPT_ERRORS, OPTIONAL)
  error?: AttemptError;

  @IntegerField('Only those whose last attempt got this HTTP status.', { optional: true, minimum: 100, maximum: 999 })
  status_code?: number;
}
