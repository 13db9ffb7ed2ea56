import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { isId, NotFoundError, QueryOf } from '#platform';
import { auditEventJson, type AuditEventJson } from './audit-event.js';
import { deliveryStateJson, type DeliveryStateJson, replay, type ReplayPoint, upTo } from './fold-delivery.js';
import { History } from './history.js';

export interface DeliveryHistoryJson {
  state: DeliveryStateJson;
  events: AuditEventJson[];
}

/** Folds a delivery from its events alone: the read model is not consulted. */
export class ReplayDelivery extends QueryOf<{ deliveryId: string; point: ReplayPoint }, DeliveryHistoryJson>() {}

@QueryHandler(ReplayDelivery)
export class ReplayDeliveryHandler implements IQueryHandler<ReplayDelivery> {
  constructor(private readonly history: History) {}

  async execute({ deliveryId, point }: ReplayDelivery): Promise<DeliveryHistoryJson> {
    const stored = isId('dlv', deliveryId) ? await this.history.events({ stream: deliveryId }) : [];
    const [first] = stored;
    if (!first) throw new NotFoundError('History holds no such delivery.');
    const events = upTo(stored.map(auditEventJson), point);
    const last = replay(events).at(-1);
    if (!last) throw new NotFoundError(`The delivery did not begin until ${first.occurredAt.toISOString()}.`);
    return { state: deliveryStateJson(last.after), events };
  }
}
