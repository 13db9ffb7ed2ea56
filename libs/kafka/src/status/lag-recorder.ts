import { Injectable } from '@nestjs/common';
import { Clock, Database, Settings, Tasks } from '#platform';
import { KafkaIntake } from '../kafka-intake.js';
import { saveLag, totalsByTopic } from './lag-rows.js';

/** Figures that have not changed are written this often, to show that they are still being measured. */
const REFRESH_MS = 25_000;

/** Copies what the consumer's surveys find to Postgres, for processes that have no consumer. Intake never waits for it. */
@Injectable()
export class LagRecorder {
  private saved = { figures: '', surveyedAt: -Infinity };

  constructor(
    private readonly intake: KafkaIntake,
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly clock: Clock,
    tasks: Tasks,
  ) {
    tasks.add({ name: 'kafka lag', every: 1000, step: () => this.save() });
  }

  private async save(): Promise<void> {
    const [survey, kafka] = [this.intake.lastSurvey, this.settings.kafka];
    if (!survey || !kafka || survey.at === this.saved.surveyedAt) return;
    const totals = totalsByTopic(survey.states);
    const figures = JSON.stringify(totals);
    if (totals.length === 0 || (figures === this.saved.figures && survey.at - this.saved.surveyedAt < REFRESH_MS))
      return;
    const measuredAt = new Date(this.clock.now().getTime() - (performance.now() - survey.at));
    await this.database.transaction((tx) => saveLag(tx, kafka.groupId, totals, measuredAt));
    this.saved = { figures, surveyedAt: survey.at };
  }
}
