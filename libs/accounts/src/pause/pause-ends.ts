import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Clock, ConflictError, Database, fromUuid, NotFoundError, Tasks } from '#platform';
import { ChangeAccountPause } from './pause-account.js';
import { ChangeEndpointPause } from './pause-endpoint.js';

const FIND_OVER = `
  SELECT id AS "accountId", NULL::uuid AS "endpointUuid" FROM accounts WHERE paused AND paused_until <= $1
  UNION ALL
  SELECT account_id, id FROM endpoints WHERE paused AND paused_until <= $1 AND deleted_at IS NULL
  LIMIT 500`;

interface Paused {
  accountId: string;
  endpointUuid: string | null;
}

/** Records the end of each pause whose `until` has passed. Sending goes by the time itself, and does not wait for this. */
@Injectable()
export class PauseEnds {
  constructor(
    private readonly commands: CommandBus,
    private readonly database: Database,
    private readonly clock: Clock,
    tasks: Tasks,
  ) {
    tasks.add({ name: 'pause ends', every: 1000, step: (stop) => this.run(stop) });
  }

  private async run(stop: AbortSignal): Promise<void> {
    const values = [this.clock.now()];
    for (const paused of await this.database.run<Paused>({ name: 'find-pauses-over', text: FIND_OVER, values })) {
      if (!stop.aborted) await this.end(paused);
    }
  }

  private async end({ accountId, endpointUuid }: Paused): Promise<void> {
    const request = { type: 'end if over' } as const;
    try {
      await (endpointUuid === null
        ? this.commands.execute(new ChangeAccountPause({ accountId, request, actor: 'system' }))
        : this.commands.execute(
            new ChangeEndpointPause({ accountId, id: fromUuid('ep', endpointUuid), request, actor: 'system' }),
          ));
    } catch (error) {
      const closedOrDeletedSince = error instanceof ConflictError || error instanceof NotFoundError;
      if (!closedOrDeletedSince) throw error;
    }
  }
}
