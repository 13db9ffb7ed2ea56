import type { AttemptError } from '#deliveries';
import { ACCOUNT_ID, BooleanField, ChoiceField, IntegerField, NestedField, TextField, TimeField } from '#platform';
import { ATTEMPT_ERRORS } from '#sender';

export const MOST_GROUPS_SHOWN = 20;
export const MOST_ACCOUNTS_SHOWN = 3;

export class FailingCause {
  @ChoiceField('Why the last attempt failed.', ATTEMPT_ERRORS)
  last_error!: AttemptError;

  @IntegerField('How many destinations fail so.')
  destinations!: number;
}

export class FailingAccount {
  @TextField('Its id.', ACCOUNT_ID)
  id!: string;

  @TextField('Its name, if it has one.', { nullable: true })
  name!: string | null;
}

export class FailingGroup extends FailingCause {
  @TextField('Their scheme, host and port.')
  origin!: string;

  @IntegerField('The HTTP status that their last attempts got.', { nullable: true })
  last_status_code!: number | null;

  @IntegerField('How many accounts they belong to.')
  accounts!: number;

  @NestedField(`Up to ${MOST_ACCOUNTS_SHOWN} of those accounts.`, [FailingAccount])
  first_accounts!: FailingAccount[];

  @TimeField('When the first of them began to fail.')
  failing_since!: Date;

  @IntegerField('How many of their deliveries have an attempt to come or in flight.')
  waiting!: number;

  @BooleanField('Counting stopped early, to answer in time: there may be more than `waiting`.')
  waiting_capped!: boolean;
}

export class FailingSummary {
  @IntegerField('How many destinations fail.')
  destinations!: number;

  @NestedField('All of them by cause, the commonest first.', [FailingCause])
  causes!: FailingCause[];

  @NestedField(`By origin and cause: the ${MOST_GROUPS_SHOWN} groups with the most waiting.`, [FailingGroup])
  groups!: FailingGroup[];
}
