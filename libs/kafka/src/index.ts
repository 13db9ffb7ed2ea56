export { KafkaIntakeModule } from './kafka-intake.module.js';
export { KafkaIntake } from './kafka-intake.js';
export { kafkaMigrations } from './migrations.js';
export type { KafkaEvent } from './events.js';
