import { ApiProperty, getSchemaPath } from '@nestjs/swagger';
import { ChoiceField, FieldProblem, idShape, NestedField, OPTIONAL, TextField } from '#platform';
import { SKIP_REASONS, type SkipReason } from '../domain/message.js';

export class Outcome {
  @TextField("The message's id; for a duplicate, that of the first.", idShape('msg'))
  id!: string;

  @ChoiceField('`skipped`: valid, with nowhere to go. `duplicate`: seen before, so nothing was written.', [
    'accepted',
    'skipped',
    'duplicate',
  ])
  status!: 'accepted' | 'skipped' | 'duplicate';

  @ChoiceField('Why it was skipped.', SKIP_REASONS, OPTIONAL)
  reason?: SkipReason;

  @NestedField('The deliveries that routing gave it.', [String])
  delivery_ids!: string[];

  @NestedField(
    'Each place where `data` does not fit the schema of its type, and an `ID` or `Timestamp` that was ignored. Left out if there are none.',
    [FieldProblem],
    OPTIONAL,
  )
  warnings?: FieldProblem[];
}

export class Rejection {
  @ChoiceField('The message is invalid, and was not kept.', ['rejected'])
  status!: 'rejected';

  @NestedField('Each field at fault.', [FieldProblem])
  errors!: FieldProblem[];
}

export class Outcomes {
  @ApiProperty({
    description: 'One for each message, in the same order.',
    type: 'array',
    items: { oneOf: [{ $ref: getSchemaPath(Outcome) }, { $ref: getSchemaPath(Rejection) }] },
  })
  data!: (Outcome | Rejection)[];
}
