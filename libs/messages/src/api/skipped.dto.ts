import { BooleanField, ChoiceField, IntegerField, NestedField } from '#platform';
import { SKIP_REASONS, type SkipReason } from '../domain/message.js';

export const MOST_SKIPPED_COUNTED = 10_000;

export class SkippedCount {
  @ChoiceField('Why they were skipped.', SKIP_REASONS)
  reason!: SkipReason;

  @IntegerField('How many were skipped for this reason.')
  count!: number;

  @IntegerField('How many of those have since got a delivery, by a resend, replay or recovery.')
  resent!: number;
}

export class SkippedStats {
  @IntegerField('How many messages of the period were skipped.')
  total!: number;

  @BooleanField(`There are more than ${MOST_SKIPPED_COUNTED.toLocaleString('en')}; only the newest are counted.`)
  capped!: boolean;

  @NestedField('One entry for each reason; for `account_closed` only if there are any.', [SkippedCount])
  reasons!: SkippedCount[];
}
