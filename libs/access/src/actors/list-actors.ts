import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { readStreams } from '#event-store';
import { Database, isId, QueryOf, type Session } from '#platform';
import type { KeyEvent } from '../events.js';
import { foldKey, type KeyFact } from '../keys/evolve-key.js';
import { readName } from '../names/history-names.js';
import type { Actor, Actors } from './actor.dto.js';
import { ENVIRONMENT_KEY } from '../keys/key-ring.js';

const ENVIRONMENT_ACTOR: Actor = {
  id: ENVIRONMENT_KEY.id,
  name: ENVIRONMENT_KEY.name,
  kind: 'key',
  role: 'admin',
  account_id: null,
  expires_at: null,
  revoked_at: null,
};

/** Says who these actors of events were. It reads history, since revoked and expired keys have no row. */
export class ListActors extends QueryOf<{ ids: readonly string[] }, Actors>() {}

@QueryHandler(ListActors)
export class ListActorsHandler implements IQueryHandler<ListActors> {
  constructor(private readonly database: Database) {}

  async execute({ ids }: ListActors): Promise<Actors> {
    const keyIds = [...new Set(ids)].filter((id) => isId('key', id));
    return this.database.read(async (session) => {
      const events = await readStreams<KeyEvent>(session, keyIds);
      const actors = await Promise.all(
        keyIds.map((id) =>
          showActor(
            session,
            id,
            events.filter(({ stream }) => stream === id),
          ),
        ),
      );
      return { data: actors.filter((actor) => actor !== null) };
    });
  }
}

async function showActor(session: Session, id: string, [first, ...later]: KeyFact[]): Promise<Actor | null> {
  if (id === ENVIRONMENT_KEY.id) return ENVIRONMENT_ACTOR;
  if (!first) return null;
  const { named, kind, role, account_id, expires_at, revoked_at } = foldKey([first, ...later]);
  return { id, name: await readName(session, named), kind, role, account_id, expires_at, revoked_at };
}
