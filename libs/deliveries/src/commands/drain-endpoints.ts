import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { Database, fromUuid } from '#platform';
import { lockDeliveries } from '../store/delivery-rows.js';
import { cancel } from './cancel-deliveries.js';

const CHUNK = 1000;
const ENDPOINTS_AT_ONCE = 200;

/** Cancels a chunk of what is still due to each disabled or deleted endpoint. Says whether more is left. */
export class DrainEndpoints extends Command<boolean> {}

interface Draining {
  id: string;
  deleted: boolean;
  due: string[];
}

/** A drain ends only once it is settled: any command that read the endpoint just before it was disabled has ended. */
const FIND_DRAINING = `
  WITH draining AS MATERIALIZED (
    SELECT id, deleted_at IS NOT NULL AS deleted, draining_since < now() - interval '1 minute' AS settled,
      ARRAY(
        SELECT delivery_id FROM queue WHERE state = 'ready' AND account_id = e.account_id AND lane = e.id
        UNION ALL SELECT delivery_id FROM queue WHERE state = 'waiting' AND lane = e.id
        -- An attempt in flight keeps its row after the delivery is cancelled.
        UNION ALL SELECT delivery_id FROM queue AS q WHERE state = 'leased' AND lane = e.id AND (
          SELECT next_attempt_at IS NOT NULL OR retry_requested_at IS NOT NULL FROM deliveries WHERE id = q.delivery_id
        )
        LIMIT ${CHUNK}
      ) AS due
    FROM endpoints AS e WHERE draining_since IS NOT NULL
  )
  SELECT * FROM draining WHERE settled OR due <> '{}' LIMIT ${ENDPOINTS_AT_ONCE}`;

@CommandHandler(DrainEndpoints)
export class DrainEndpointsHandler implements ICommandHandler<DrainEndpoints> {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
  ) {}

  async execute(): Promise<boolean> {
    const draining = await this.database.run<Draining>({ name: 'find-draining', text: FIND_DRAINING });
    for (const { id, deleted, due } of draining) {
      if (due.length > 0) await this.cancelDue(id, deleted, due);
      else await this.finish(id);
    }
    return draining.length === ENDPOINTS_AT_ONCE || draining.some(({ due }) => due.length === CHUNK);
  }

  private cancelDue(endpointUuid: string, deleted: boolean, due: string[]): Promise<void> {
    const ids = due.map((uuid) => fromUuid('dlv', uuid));
    return this.store.write(async (tx) => {
      const [stillClosed, deliveries] = await Promise.all([
        tx.query('SELECT FROM endpoints WHERE id = $1 AND NOT enabled', [endpointUuid]),
        lockDeliveries(tx, ids),
      ]);
      if (stillClosed.length > 0) cancel(tx, deliveries, deleted ? 'endpoint_deleted' : 'endpoint_disabled', 'system');
    });
  }

  private async finish(endpointUuid: string): Promise<void> {
    await this.database.run({
      text: `UPDATE endpoints SET draining_since = NULL WHERE id = $1 AND draining_since < now() - interval '1 minute'`,
      values: [endpointUuid],
    });
  }
}
