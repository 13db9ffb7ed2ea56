import { GAP_REASONS } from '#kafka';
import { ChoiceField, IntegerField, NestedField, NULLABLE, TextField, TimeField } from '#platform';

export class TopicLag {
  @TextField('Its name.')
  topic!: string;

  @IntegerField('The records of all its partitions that are not yet taken in.')
  lag!: number;

  @IntegerField('Partitions that cannot be read now. Their records are not in `lag`.')
  partitions_without_leader!: number;
}

export class KafkaGap {
  @TimeField('When it was found.')
  detected_at!: Date;

  @TextField('The topic.')
  topic!: string;

  @IntegerField('The partition.')
  partition!: number;

  @ChoiceField('What happened to the records.', GAP_REASONS)
  reason!: (typeof GAP_REASONS)[number];

  @TextField('The first offset that is not known to have been read.')
  from_offset!: string;

  @TextField('The last offset that was lost, if that is known.', NULLABLE)
  to_offset!: string | null;
}

export class KafkaFigures {
  @IntegerField('The records that are not yet taken in; `null` if no process has reported on Kafka.', NULLABLE)
  lag!: number | null;

  @TimeField('When a process last reported it. Older than a minute means that nothing reads Kafka now.', NULLABLE)
  measured_at!: Date | null;

  @NestedField('The lag of each topic.', [TopicLag])
  topics!: TopicLag[];

  @NestedField('The newest gaps of the period, newest first.', [KafkaGap])
  gaps!: KafkaGap[];
}
