import { BooleanField, TimeField } from '#platform';

export class BulkRequest {
  @BooleanField('Change nothing, and only answer what would happen, with `as_of`.', { optional: true })
  dry_run: boolean = false;

  @TimeField('From a dry run: act on nothing that it did not count.', { optional: true })
  as_of?: Date;
}

export function AsOfField(): PropertyDecorator {
  return TimeField('From a dry run: pass it to the real call.', { optional: true });
}
