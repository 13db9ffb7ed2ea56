import { Module } from '@nestjs/common';
import { MessagesModule } from '#messages';
import { Clock, Database, Metrics, Settings } from '#platform';
import { lastGap } from './gaps/last-gap.js';
import { SavePositionsHandler } from './positions/save-positions.js';
import { SavedPositions } from './positions/saved-positions.js';
import { KafkaIntake } from './kafka-intake.js';
import { LagRecorder } from './status/lag-recorder.js';

/** The `ingest` role. */
@Module({
  imports: [MessagesModule],
  providers: [KafkaIntake, LagRecorder, SavedPositions, SavePositionsHandler],
  exports: [KafkaIntake],
})
export class KafkaIntakeModule {
  constructor(metrics: Metrics, settings: Settings, intake: KafkaIntake, database: Database, clock: Clock) {
    const enabled = metrics.gauge('kafka_intake_enabled', 'In the ingest role: 1 with KAFKA_BROKERS, and 0 without.');
    metrics.sample(() => Promise.resolve([[enabled, Number(settings.kafka !== null)]]));

    const lagging = metrics.gauge('kafka_consumer_lag', 'Records that the consumer group has yet to commit.', [
      'topic',
      'partition',
    ]);
    metrics.sample(async () => (await intake.lag()).map(({ lag, ...labels }) => [lagging, lag, labels]));

    const stalled = metrics.gauge('kafka_partition_stalled', '1 while a partition is not being read.', [
      'topic',
      'partition',
      'reason',
    ]);
    metrics.sample(() => Promise.resolve(intake.stalls.map((stall) => [stalled, 1, { ...stall }])));

    const throttled = metrics.gauge('kafka_throttled', "1 while a broker's quota slows this process.");
    metrics.sample(() => Promise.resolve(settings.kafka ? [[throttled, Number(intake.isThrottled)]] : []));

    const gapAge = metrics.gauge('intake_gap_age_seconds', 'The age of the newest gap in history.', ['reason']);
    metrics.sample(async () => {
      const gap = settings.kafka && (await lastGap(database));
      return gap ? [[gapAge, (clock.now().getTime() - gap.at.getTime()) / 1000, { reason: gap.reason }]] : [];
    });

    const absent = metrics.gauge('kafka_topic_unreadable', '1 while a topic is missing, forbidden or held back.', [
      'topic',
      'reason',
    ]);
    metrics.sample(() => Promise.resolve(intake.absentTopics.map(([topic, reason]) => [absent, 1, { topic, reason }])));
  }
}
