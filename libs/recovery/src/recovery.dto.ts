import { DryRun } from '#deliveries';
import { IntegerField, TimeField } from '#platform';

export class RecoverRequest extends DryRun {
  @TimeField('Messages recorded at or after this time. Default: those that the last outage affected.', {
    optional: true,
  })
  since?: Date;
}

export class Recovery {
  @IntegerField('How many messages the call set going, or would in a dry run.')
  count!: number;

  @TimeField('None of them was recorded before this time. `null` if no time was given and no outage is known.', {
    nullable: true,
  })
  since!: Date | null;
}
