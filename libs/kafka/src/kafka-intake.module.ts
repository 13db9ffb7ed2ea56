import { Module } from '@nestjs/common';
import { Metrics } from '#platform';
import { KafkaIntake } from './kafka-intake.js';

/** The `ingest` role. */
@Module({ providers: [KafkaIntake], exports: [KafkaIntake] })
export class KafkaIntakeModule {
  constructor(metrics: Metrics, intake: KafkaIntake) {
    const help = 'Records that the consumer group has yet to commit.';
    const gauge = metrics.gauge('kafka_consumer_lag', help, ['topic', 'partition']);
    metrics.sample(async () =>
      (await intake.lag()).map(({ topic, partition, lag }) => [gauge, lag, { topic, partition }]),
    );
  }
}
