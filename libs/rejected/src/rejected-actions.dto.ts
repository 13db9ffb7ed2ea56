import { IntersectionType } from '@nestjs/swagger';
import { AsOfField, BulkRequest } from '#event-store';
import { SKIP_REASONS, type SkipReason } from '#messages';
import {
  ChoiceField,
  FieldProblem,
  idShape,
  IntegerField,
  MapField,
  NestedField,
  OPTIONAL,
  TextField,
} from '#platform';
import { RejectedMessageFilter } from './rejected-message.dto.js';

const OUTCOMES = ['accepted', 'skipped', 'duplicate', 'rejected'] as const;

export class RedriveRequest {
  @MapField(
    "The whole message, corrected. If it has no `event`, `timestamp` or `id`, the record's type, time and `id` stand " +
      "in, as do a CloudEvent's attributes and the account that `KAFKA_ACCOUNT_FROM` finds. Default: the record as it is.",
    OPTIONAL,
  )
  message?: object;
}

export class RedriveOutcome {
  @ChoiceField('As for a published message. After `rejected` the record is still open.', OUTCOMES)
  status!: (typeof OUTCOMES)[number];

  @TextField("Unless it was rejected: the message's id; for a duplicate, that of the first.", {
    ...idShape('msg'),
    optional: true,
  })
  id?: string;

  @ChoiceField('Why it was skipped.', SKIP_REASONS, OPTIONAL)
  reason?: SkipReason;

  @NestedField('Unless it was rejected: the deliveries that routing gave it.', [String], OPTIONAL)
  delivery_ids?: string[];

  @NestedField('An `ID` or `Timestamp` that was ignored, and why.', [FieldProblem], OPTIONAL)
  warnings?: FieldProblem[];

  @NestedField('If it was rejected: each field at fault.', [FieldProblem], OPTIONAL)
  errors?: FieldProblem[];
}

export class RejectedSelection extends IntersectionType(RejectedMessageFilter, BulkRequest) {
  @ChoiceField('Only open records are acted on, whether this is given or not.', ['open'], OPTIONAL)
  status?: 'open';
}

export class DismissCount {
  @IntegerField('How many records the call dismissed, or would in a dry run.')
  count!: number;

  @AsOfField()
  as_of?: Date;
}

export class RedriveOutcomeCounts {
  @IntegerField('Redriven, with at least one delivery.')
  accepted!: number;

  @IntegerField('Redriven, with nowhere to go.')
  skipped!: number;

  @IntegerField('Redriven, but the message was there already.')
  duplicate!: number;

  @IntegerField('Rejected again, and still open.')
  rejected!: number;

  @IntegerField('Cut short or erased, so not tried, and still open.')
  incomplete!: number;
}

export class RedriveCount {
  @IntegerField('How many open records matched.')
  count!: number;

  @NestedField('What became of them, or would in a dry run. These add up to `count`.', RedriveOutcomeCounts)
  outcomes!: RedriveOutcomeCounts;

  @AsOfField()
  as_of?: Date;
}
