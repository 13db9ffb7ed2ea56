import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ACCOUNTS, ENDPOINTS, markBacklogCancelled } from '#accounts';
import { EventStore } from '#event-store';
import { TYPE_NAMES } from '#event-types';
import { Database } from '#platform';
import { DELIVERY_STATUSES } from '../domain/delivery.js';
import { deliveryId, lockDeliveries } from '../store/load-deliveries.js';
import { cancel } from './cancel-deliveries.js';

const CHUNK = 1000;
const ENDPOINTS_AT_ONCE = 200;

/** Cancels a chunk of what is still due to each disabled or deleted endpoint. Says whether more is left. */
export class CancelBacklogs extends Command<boolean> {}

interface Backlog {
  id: string;
  deleted: boolean;
  due: string[];
}

/** An endpoint's rows are found through the index of the lists, by each status and event type in turn. */
const FIND_BACKLOGS = `
  WITH backlogs AS MATERIALIZED (
    SELECT id, deleted, backlog_is_final, ARRAY(
      SELECT ${deliveryId('d.id')} FROM unnest($1::text[]) AS s (status), unnest(${TYPE_NAMES}) AS t (event), LATERAL (
        SELECT id FROM open_deliveries
        WHERE list_key(account_id, status, event, endpoint_id) = list_key(e.account_id, s.status, t.event, e.id)
          AND endpoint_id = e.id AND due_at IS NOT NULL
        LIMIT ${CHUNK}
      ) AS d LIMIT ${CHUNK}
    ) AS due
    FROM ${ENDPOINTS} AS e WHERE cancelling_backlog
  )
  SELECT * FROM backlogs WHERE backlog_is_final OR due <> '{}' LIMIT ${ENDPOINTS_AT_ONCE}`;

const STILL_DISABLED = `
  SELECT (SELECT closed FROM ${ACCOUNTS} AS a WHERE id = e.account_id) AS account_closed
  FROM ${ENDPOINTS} AS e WHERE id = $1 AND NOT enabled`;

@CommandHandler(CancelBacklogs)
export class CancelBacklogsHandler implements ICommandHandler<CancelBacklogs> {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
  ) {}

  async execute(): Promise<boolean> {
    const values = [DELIVERY_STATUSES];
    const backlogs = await this.database.run<Backlog>({ name: 'find-backlogs', text: FIND_BACKLOGS, values });
    for (const backlog of backlogs) {
      if (backlog.due.length > 0) await this.cancelDue(backlog);
      else await markBacklogCancelled(this.database, backlog.id);
    }
    return backlogs.length === ENDPOINTS_AT_ONCE || backlogs.some(({ due }) => due.length === CHUNK);
  }

  private cancelDue({ id, deleted, due }: Backlog): Promise<void> {
    return this.store.write(async (tx) => {
      const [endpoint] = await tx.query<{ account_closed: boolean }>(STILL_DISABLED, [id]);
      if (!endpoint) return;
      const reason = endpoint.account_closed ? 'account_closed' : deleted ? 'endpoint_deleted' : 'endpoint_disabled';
      cancel(tx, await lockDeliveries(tx, due), reason, 'system');
    });
  }
}
