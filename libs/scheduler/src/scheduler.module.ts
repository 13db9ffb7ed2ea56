import { Module, type OnModuleDestroy } from '@nestjs/common';
import { DeliveriesModule } from '#deliveries';
import { AttemptLog } from './attempt-log.js';
import { AttemptMetrics } from './attempt-metrics.js';
import { Attempts } from './attempts.js';
import { Dispatcher } from './dispatcher.js';
import { UnusedLeases } from './unused-leases.js';
import { OrderedLanes } from './ordered-lanes.js';
import { OwnFaults } from './own-faults.js';
import { PausedLanes } from './paused-lanes.js';
import { ReadyLanes } from './ready-lanes.js';
import { Results } from './results.js';
import { LaneSlots } from './slots/lane-slots.js';
import { SocketBudget } from './socket-budget.js';
import { Sweep } from './sweep.js';

/** The `dispatch` role. */
@Module({
  imports: [DeliveriesModule],
  providers: [
    LaneSlots,
    PausedLanes,
    OrderedLanes,
    ReadyLanes,
    Attempts,
    UnusedLeases,
    OwnFaults,
    SocketBudget,
    Results,
    Dispatcher,
    Sweep,
    AttemptLog,
    AttemptMetrics,
  ],
})
export class SchedulerModule implements OnModuleDestroy {
  private stopping: Promise<unknown> | undefined;

  constructor(
    private readonly sweep: Sweep,
    private readonly dispatcher: Dispatcher,
  ) {}

  /** May be called early, to finish while the other roles stop. */
  async onModuleDestroy(): Promise<void> {
    await (this.stopping ??= Promise.all([this.sweep.stop(), this.dispatcher.stop()]));
  }
}
