import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type EventFilter, readEvents } from '#event-store';
import { Database, type Page, toPage } from '#platform';
import { auditEventJson, type AuditEventJson } from './audit-event.js';

export class ListEvents extends Query<Page<AuditEventJson>> {
  constructor(readonly filter: EventFilter & { limit: number }) {
    super();
  }
}

@QueryHandler(ListEvents)
export class ListEventsHandler implements IQueryHandler<ListEvents> {
  constructor(private readonly database: Database) {}

  async execute({ filter }: ListEvents): Promise<Page<AuditEventJson>> {
    const events = await this.database.read((session) => readEvents(session, { ...filter, limit: filter.limit + 1 }));
    return toPage(events.map(auditEventJson), filter.limit, ({ position }) => String(position));
  }
}
