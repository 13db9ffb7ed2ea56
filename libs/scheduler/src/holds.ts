import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { HoldDeliveries, type LeaseKey } from '#deliveries';
import { Batcher, Log } from '#platform';

/** A proxy is often only restarting, so its deliveries are tried again sooner than those held for another fault. */
const PROXY_HOLD_MS = 5000;

export interface Hold extends LeaseKey {
  accountId: string;
  /** Completes "It cannot be sent for now: …", which the customer sees. */
  cause: string;
  isProxyFault: boolean;
}

/** Gives back the leases of deliveries that a fault on our side kept from leaving. They wait, and use up no retry. */
@Injectable()
export class Holds {
  private readonly batcher = new Batcher({ size: 1000, concurrency: 1 }, (holds: Hold[]) => this.saveAll(holds));

  constructor(
    private readonly commandBus: CommandBus,
    private readonly log: Log,
  ) {}

  /** Never rejects: if the hold is not saved, the lease runs out and the delivery is due again all the same. */
  async add(hold: Hold): Promise<void> {
    await this.batcher.add([hold]).catch(() => undefined);
  }

  private async saveAll(holds: Hold[]): Promise<never[]> {
    for (const cause of new Set(holds.map((each) => each.cause))) {
      const leases = holds.filter((each) => each.cause === cause);
      const [{ accountId, deliveryId, isProxyFault } = {}] = leases;
      const reason = `It cannot be sent for now: ${cause}.`;
      // A fault of the proxy holds every delivery again and again, and ProxyFaults logs it without the repeats.
      if (!isProxyFault) {
        this.log.error(
          { account_id: accountId, delivery_id: deliveryId, count: leases.length, reason },
          'deliveries wait',
        );
      }
      await this.commandBus.execute(new HoldDeliveries(leases, reason, isProxyFault ? PROXY_HOLD_MS : undefined));
    }
    return [];
  }
}
