export { KafkaIntakeModule } from './kafka-intake.module.js';
export { KafkaIntake } from './kafka-intake.js';
export { kafkaMigrations } from './migrations.js';
export { GAP_REASONS, type KafkaEvent } from './events.js';
export { readKafkaLag, type TopicLag } from './status/lag-rows.js';
export { readRecentGaps } from './status/recent-gaps.js';
