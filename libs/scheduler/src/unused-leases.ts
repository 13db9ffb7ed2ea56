import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { HoldDeliveries, type LeaseKey } from '#deliveries';
import { Batcher, Log } from '#platform';

/** A proxy or a resolver is often only restarting, so these are tried again sooner than those held for another fault. */
const SHARED_FAULT_HOLD_MS = 5000;

export interface Hold extends LeaseKey {
  accountId: string;
  /** Completes "It cannot be sent for now: …", which the customer sees. Null if it is due again at once. */
  cause: string | null;
  /** The fault is not this delivery's alone, and `OwnFaults` logs it without the repeats. */
  isShared: boolean;
}

/** Gives back the leases of deliveries that were kept from leaving on our side. They wait, and use up no retry. */
@Injectable()
export class UnusedLeases {
  private readonly batcher = new Batcher({ size: 1000, concurrency: 1 }, (holds: Hold[]) => this.saveAll(holds));

  constructor(
    private readonly commandBus: CommandBus,
    private readonly log: Log,
  ) {}

  /** Never rejects: if the hold is not saved, the lease runs out and the delivery is due again all the same. */
  async giveBack(hold: Hold): Promise<void> {
    await this.batcher.add([hold]).catch(() => undefined);
  }

  private async saveAll(holds: Hold[]): Promise<never[]> {
    for (const cause of new Set(holds.map((each) => each.cause))) {
      const leases = holds.filter((each) => each.cause === cause);
      const [{ accountId, deliveryId, isShared } = {}] = leases;
      const reason = cause && `It cannot be sent for now: ${cause}.`;
      if (reason !== null && !isShared) {
        this.log.error(
          { account_id: accountId, delivery_id: deliveryId, count: leases.length, reason },
          'deliveries wait',
        );
      }
      await this.commandBus.execute(new HoldDeliveries(leases, reason, isShared ? SHARED_FAULT_HOLD_MS : undefined));
    }
    return [];
  }
}
