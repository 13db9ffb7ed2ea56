import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import type { Counter } from 'prom-client';
import { Database, Metrics } from '#platform';
import { GAP_REASONS } from '../events.js';
import type { PositionStore } from './held-partitions.js';
import { readPositions } from './position-rows.js';
import { SavePositions } from './save-positions.js';

/** Keeps a group's positions in Postgres, and counts the gaps that this process records. */
@Injectable()
export class SavedPositions {
  private readonly gaps: Counter;

  constructor(
    private readonly database: Database,
    private readonly commandBus: CommandBus,
    metrics: Metrics,
  ) {
    this.gaps = metrics.counter('intake_gaps_total', 'Times that Kafka dropped records before they were read.', [
      'reason',
    ]);
    for (const reason of GAP_REASONS) this.gaps.inc({ reason }, 0);
  }

  of(groupId: string): PositionStore {
    return {
      read: () => this.database.read((session) => readPositions(session, groupId)),
      save: async (reports) => {
        for (const gap of await this.commandBus.execute(new SavePositions(groupId, reports))) {
          this.gaps.inc({ reason: gap.reason });
        }
      },
    };
  }
}
