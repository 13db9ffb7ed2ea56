import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { EventFilter } from '#event-store';
import { QueryOf, toPage, type Page } from '#platform';
import { auditEventJson, type AuditEventJson } from './audit-event.js';
import { History } from './history.js';

export class ListEvents extends QueryOf<{ filter: EventFilter & { limit: number } }, Page<AuditEventJson>>() {}

@QueryHandler(ListEvents)
export class ListEventsHandler implements IQueryHandler<ListEvents> {
  constructor(private readonly history: History) {}

  async execute({ filter }: ListEvents): Promise<Page<AuditEventJson>> {
    const events = await this.history.events({ ...filter, limit: filter.limit + 1 });
    return toPage(events.map(auditEventJson), filter.limit, ({ position }) => String(position));
  }
}
