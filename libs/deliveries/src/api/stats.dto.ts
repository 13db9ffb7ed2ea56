import { OmitType } from '@nestjs/swagger';
import { ChoiceField, idShape, IntegerField, NestedField, NumberField, TextField, TimeField } from '#platform';

const STATS_INTERVALS = ['minute', 'hour', 'day'] as const;
export type StatsInterval = (typeof STATS_INTERVALS)[number];

const SUCCESS_RATE = 'succeeded / (succeeded + failed), from 0 to 1; `null` while there is neither.';
const FIRST_ATTEMPT_RATE =
  'Of the attempts numbered 1 among `attempts`, the share that succeeded, from 0 to 1; `null` while there is none.';

export class StatusCounts {
  @IntegerField('No attempt has ended yet.')
  pending!: number;

  @IntegerField('Another attempt is due.')
  retrying!: number;

  @IntegerField('An attempt got a 2xx.')
  succeeded!: number;

  @IntegerField('The retries ran out.')
  failed!: number;

  @IntegerField('Stopped by a call, or with their endpoint.')
  cancelled!: number;
}

export class AttemptCounts {
  @IntegerField('Got a 2xx.')
  succeeded!: number;

  @IntegerField('Did not. Free and abandoned attempts count in neither.')
  failed!: number;
}

export class Latency {
  @IntegerField('The median.', { nullable: true })
  p50!: number | null;

  @IntegerField('The 90th percentile.', { nullable: true })
  p90!: number | null;

  @IntegerField('The 99th percentile.', { nullable: true })
  p99!: number | null;
}

export class StatsPoint {
  @TimeField('The start of the minute, hour or day, in UTC.')
  start!: Date;

  @NestedField('The deliveries created in it, by their status now.', StatusCounts)
  counts!: StatusCounts;

  @NestedField('The attempts that ended in it.', AttemptCounts)
  attempts!: AttemptCounts;
}

export class EndpointStats {
  @TextField("`null` for deliveries to messages' own URLs.", { ...idShape('ep'), nullable: true })
  endpoint_id!: string | null;

  @NestedField('Its deliveries, by their status now.', StatusCounts)
  counts!: StatusCounts;

  @NumberField(SUCCESS_RATE, { nullable: true })
  success_rate!: number | null;

  @NestedField('The attempts to it that ended in the period.', AttemptCounts)
  attempts!: AttemptCounts;

  @NumberField(FIRST_ATTEMPT_RATE, { nullable: true })
  first_attempt_success_rate!: number | null;
}

export class Stats {
  @TimeField('The start of the period counted: the one asked for, rounded down to a minute.')
  since!: Date;

  @TimeField('The end of the period counted: the one asked for, rounded up to a minute.')
  until!: Date;

  @ChoiceField('The step of `series`.', STATS_INTERVALS)
  interval!: StatsInterval;

  @IntegerField('How many deliveries were created in the period.')
  total!: number;

  @NestedField('Those deliveries, by their status now.', StatusCounts)
  counts!: StatusCounts;

  @NumberField(SUCCESS_RATE, { nullable: true })
  success_rate!: number | null;

  @NestedField('The attempts that ended in the period, whenever their deliveries were created.', AttemptCounts)
  attempts!: AttemptCounts;

  @NumberField(FIRST_ATTEMPT_RATE, { nullable: true })
  first_attempt_success_rate!: number | null;

  @NestedField('How long the last attempts of those deliveries took, estimated from a histogram.', Latency)
  latency_ms!: Latency;

  @NestedField('Oldest first. In a period of more than 1,000 steps, the empty ones are left out.', [StatsPoint])
  series!: StatsPoint[];

  @NestedField('Each destination that had a delivery or an attempt in the period.', [EndpointStats])
  endpoints!: EndpointStats[];
}

export class Traffic extends OmitType(Stats, ['endpoints', 'latency_ms'] as const) {}
