import {
  ACCOUNT_ID,
  BooleanField,
  ChoiceField,
  IntegerField,
  LimitParams,
  OPTIONAL,
  TextField,
  TimeField,
} from '#platform';

export class EventListParams extends LimitParams {
  @IntegerField('Only events after this position. Following it misses none.', OPTIONAL)
  after?: number;

  @IntegerField('Only events before this position.', OPTIONAL)
  before?: number;

  @IntegerField('The `next_cursor` of the page before.', OPTIONAL)
  cursor?: number;

  @ChoiceField('`asc`, the default, is oldest first.', ['asc', 'desc'], OPTIONAL)
  order?: 'asc' | 'desc';

  @TextField("Only this account's events.", { ...ACCOUNT_ID, optional: true })
  account_id?: string;

  @TextField("Only this stream's events, such as a delivery's.", { optional: true, minLength: 1, maxLength: 256 })
  stream?: string;

  @TextField('Only events of this type.', { optional: true, minLength: 1, maxLength: 64, example: 'AttemptFailed' })
  type?: string;

  @TimeField('Occurred at or after this time. A date alone means midnight UTC.', OPTIONAL)
  since?: Date;

  @TimeField('Occurred before this time.', OPTIONAL)
  until?: Date;
}

export class ReplayParams {
  @TimeField('Fold only the events that occurred at or before this time.', OPTIONAL)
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
  @BooleanField('Use the latest checkpoint that a witness has cosigned, which may be older.', OPTIONAL)
  witnessed?: boolean;
}

export class ExportParams extends WitnessedParams {
  @ChoiceField(
    '`jsonl`, the default, has a line for each event; `csv` one for each attempt.',
    ['jsonl', 'csv'],
    OPTIONAL,
  )
  format?: 'jsonl' | 'csv';

  @IntegerField('Only events after this position.', { optional: true, default: 0 })
  after = 0;

  @IntegerField('The `next_cursor` of the page before. It takes the place of `after`.', OPTIONAL)
  cursor?: number;

  @IntegerField(`${SIZE} Give the same one for every page.`, OPTIONAL)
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
