import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { readEvents, type StoredEvent } from '#event-store';
import { Database, isId, type Session } from '#platform';
import type { KeyEvent } from '../events.js';
import { readName } from '../names/history-names.js';
import type { Actor, Actors } from './actor.dto.js';
import { showMe } from '../keys/api-key.dto.js';
import { ENVIRONMENT_KEY } from '../keys/key-ring.js';

/** Says who these actors of events were. It reads history, since revoked and expired keys have no row. */
export class ListActors extends Query<Actors> {
  constructor(readonly ids: readonly string[]) {
    super();
  }
}

@QueryHandler(ListActors)
export class ListActorsHandler implements IQueryHandler<ListActors> {
  constructor(private readonly database: Database) {}

  async execute({ ids }: ListActors): Promise<Actors> {
    const keyIds = [...new Set(ids)].filter((id) => isId('key', id));
    const actors = await this.database.read((session) =>
      Promise.all(keyIds.map(async (id) => showActor(session, id, await readEvents(session, { stream: id })))),
    );
    return { data: actors.filter((actor) => actor !== null) };
  }
}

async function showActor(session: Session, id: string, [created, ...later]: StoredEvent[]): Promise<Actor | null> {
  if (id === ENVIRONMENT_KEY.id) return { ...showMe(ENVIRONMENT_KEY), revoked_at: null };
  if (!created) return null;
  const revoked = later.find(({ type }) => type === 'ApiKeyRevoked');
  const common = { id, account_id: created.accountId, revoked_at: revoked?.occurredAt ?? null };
  // Only this library appends to a key's stream.
  const event = { type: created.type, data: JSON.parse(created.dataText) as unknown } as KeyEvent;
  if (event.type === 'ApiKeyRevoked') return null;
  const expiry = event.data.expires_at;
  const facts = { ...common, name: await readName(session, event.data), expires_at: expiry ? new Date(expiry) : null };
  return event.type === 'ApiKeyCreated'
    ? { ...facts, kind: 'key', role: event.data.role }
    : { ...facts, kind: 'link', role: 'account' };
}
