import { Module } from '@nestjs/common';
import { KafkaIntake } from './kafka-intake.js';

@Module({ providers: [KafkaIntake], exports: [KafkaIntake] })
export class KafkaIntakeModule {}
