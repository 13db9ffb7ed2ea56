import { Traffic } from '#deliveries';
import { FailingSummary } from '#health';
import {
  BooleanField,
  IntegerField,
  NestedField,
  NULLABLE,
  NumberField,
  OPTIONAL,
  TextField,
  TimeField,
} from '#platform';
import { KafkaFigures } from './kafka.dto.js';
import { RecordedRollback } from './rollback.dto.js';

export class OverviewQuery {
  @TimeField('The start of the period for `traffic` and the Kafka gaps. Default: 24 hours ago.', OPTIONAL)
  since?: Date;
}

export class Backlog {
  @IntegerField('Due now, and waiting for a slot or a rate limit.')
  ready!: number;

  @IntegerField('With an attempt under way.')
  in_flight!: number;

  @IntegerField('Due later: mostly retries.')
  waiting!: number;

  @IntegerField('Due, but their account or endpoint is paused.')
  paused!: number;

  @IntegerField('Waiting for their turn at an ordered endpoint.')
  in_line!: number;

  @IntegerField('Of `waiting`, those that wait because of a fault on our side.')
  held!: number;

  @NumberField(
    'How long the longest-due delivery has been due. Those paused or in line do not count; 0 if none is due.',
  )
  oldest_due_seconds!: number;
}

export class OpenRejected {
  @IntegerField('How many are neither redriven nor dismissed.')
  open!: number;

  @BooleanField('Counting stopped at 10,000: there are more.')
  capped!: boolean;

  @TimeField('When the oldest of them was set aside.', NULLABLE)
  oldest_at!: Date | null;
}

export class StuckBatches {
  @IntegerField('How many batches began before `until` and still wait for items.')
  stuck!: number;

  @BooleanField('Counting stopped at 10,000: there are more.')
  capped!: boolean;

  @TimeField('When the oldest of them began.', NULLABLE)
  oldest_at!: Date | null;

  @TimeField('An hour ago. `GET /v1/batches?status=open&until=` lists them with this time.')
  until!: Date;
}

export class CheckpointFigures {
  @IntegerField('How many events the latest checkpoint covers.')
  size!: number;

  @BooleanField('Whether it is signed.')
  signed!: boolean;

  @IntegerField('How many events it does not cover yet.')
  lag_events!: number;

  @NumberField('The age of the first of those; 0 if there is none.')
  lag_seconds!: number;
}

export class ArchiveFigures {
  @BooleanField('Whether this process has archiving set up.')
  enabled!: boolean;

  @TimeField('Lists may lack what is older; `null` while nothing is archived.', NULLABLE)
  archived_before!: Date | null;

  @IntegerField('How many events the archive holds.')
  events!: number;

  @TextField('Why the last run of archiving failed; `null` if it did not.', NULLABLE)
  problem!: string | null;

  @NestedField('A sentence for each segment that was found missing or altered.', [String])
  damaged!: string[];
}

export class Overview {
  @TimeField("The service's time when it was read.")
  now!: Date;

  @NestedField('Deliveries and attempts of all accounts in the period.', Traffic)
  traffic!: Traffic;

  @NestedField('Deliveries with an attempt to come. Counts are exact up to 10,000, and estimates beyond.', Backlog)
  backlog!: Backlog;

  @NestedField('How far intake is behind Kafka, and what it lost.', KafkaFigures)
  kafka!: KafkaFigures;

  @NestedField('The destinations whose last attempt failed.', FailingSummary)
  failing!: FailingSummary;

  @NestedField('Kafka records that were set aside.', OpenRejected)
  rejected!: OpenRejected;

  @NestedField('Batches that wait for items.', StuckBatches)
  batches!: StuckBatches;

  @NestedField('How much of history is sealed against tampering.', CheckpointFigures)
  checkpoint!: CheckpointFigures;

  @NestedField('How much of history has left the database.', ArchiveFigures)
  archive!: ArchiveFigures;

  @NestedField('The times that the database went back, in the last week or the period. Newest first.', [
    RecordedRollback,
  ])
  rollbacks!: RecordedRollback[];
}
