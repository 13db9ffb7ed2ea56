import { Transform } from 'class-transformer';
import { ACCOUNT_ID, BooleanField, ChoiceField, IntegerField, LimitParams, TextField, TimeField } from '#platform';

export class EventListParams extends LimitParams {
  @IntegerField('Only events after this position. Following it misses none.', { optional: true })
  after?: number;

  @IntegerField('Only events before this position.', { optional: true })
  before?: number;

  @IntegerField('The `next_cursor` of the page before.', { optional: true })
  cursor?: number;

  @ChoiceField('`asc`, the default, is oldest first.', ['asc', 'desc'], { optional: true })
  order?: 'asc' | 'desc';

  @TextField("Only this account's events.", { ...ACCOUNT_ID, optional: true })
  account_id?: string;

  @TextField("Only this stream's events, such as a delivery's.", { optional: true, minLength: 1, maxLength: 256 })
  stream?: string;

  @TextField('Only events of this type.', { optional: true, minLength: 1, maxLength: 64, example: 'AttemptFailed' })
  type?: string;

  @TimeField('Occurred at or after this time. A date alone means midnight UTC.', { optional: true })
  since?: Date;

  @TimeField('Occurred before this time.', { optional: true })
  until?: Date;
}

export class ReplayParams {
  @TimeField('Fold only the events that occurred at or before this time.', { optional: true })
  as_of?: Date;

  @IntegerField("Fold only this many of the delivery's events.", { optional: true, minimum: 1 })
  version?: number;
}

const SIZE = "The number of events in the tree. Default: the latest checkpoint's size.";

export class InclusionParams {
  @IntegerField("The event's position.", { minimum: 1 })
  position!: number;

  @IntegerField(SIZE, { optional: true, minimum: 1 })
  size?: number;
}

export class ConsistencyParams {
  @IntegerField('The number of events in the older tree.', { minimum: 0 })
  from!: number;

  @IntegerField(SIZE, { optional: true, minimum: 0 })
  to?: number;
}

export class WitnessedParams {
  @BooleanField('Use the latest checkpoint that a witness has cosigned, which may be older.', { optional: true })
  @Transform(({ value }: { value: unknown }) => (value === 'true' ? true : value === 'false' ? false : value))
  witnessed?: boolean;
}

export class ExportParams extends WitnessedParams {
  @ChoiceField('`jsonl`, the default, has a line for each event; `csv` one for each attempt.', ['jsonl', 'csv'], {
    optional: true,
  })
  format?: 'jsonl' | 'csv';

  @IntegerField('Only events after this position.', { optional: true, default: 0 })
  after = 0;

  @IntegerField('The `next_cursor` of the page before. It takes the place of `after`.', { optional: true })
  cursor?: number;

  @IntegerField(`${SIZE} Give the same one for every page.`, { optional: true })
  size?: number;

  @TextField("Only this account's events, each with its inclusion proof.", { ...ACCOUNT_ID, optional: true })
  account_id?: string;
}

export class StatementParams {
  @TextField('The account.', ACCOUNT_ID)
  account_id!: string;

  @IntegerField('It covers the events after this position.', { optional: true, default: 0 })
  after = 0;

  @IntegerField('The size of the checkpoint that closes the export.', { minimum: 0 })
  size!: number;

  @TextField('The `next_cursor` of the step before.', { optional: true, maxLength: 256 })
  cursor?: string;
}
