import { IntegerField, NestedField, TextField, TimeField } from '#platform';

export class OffsetsReadAgain {
  @TextField('The topic.')
  topic!: string;

  @IntegerField('The partition.')
  partition!: number;

  @TextField('The first offset that is read again.')
  from_offset!: string;

  @TextField('The last offset that had been read.')
  to_offset!: string;
}

export class RecordedRollback {
  @TextField('The stream of its events.')
  id!: string;

  @TimeField('When it was recorded.')
  detected_at!: Date;

  @TimeField('HTTP producers must publish again what they sent from this time on.')
  publish_again_since!: Date;

  @IntegerField('The last position that the lost history is known to have reached.', { nullable: true })
  last_position!: number | null;

  @NestedField('The Kafka records that are read again.', [OffsetsReadAgain])
  offsets!: OffsetsReadAgain[];

  @NestedField(
    'The accounts that `restored` paused, because a lost change, such as a secret or URL, bears on what they get.',
    [String],
  )
  paused_accounts!: string[];
}
