import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Database, invalidField, NotFoundError, QueryOf, type Session } from '#platform';
import { NOT_WITNESSED, readWitnessedCheckpoint } from '../witnessed/witnessed-checkpoint.js';
import type { Checkpoint } from './checkpoint.js';
import { readTreeState } from './stored-checkpoint.js';

export class GetCheckpoint extends QueryOf<{ witnessed?: boolean }, Checkpoint>() {}

@QueryHandler(GetCheckpoint)
export class GetCheckpointHandler implements IQueryHandler<GetCheckpoint> {
  constructor(private readonly database: Database) {}

  execute({ witnessed = false }: GetCheckpoint): Promise<Checkpoint> {
    return this.database.read((session) => latestCheckpoint(session, witnessed));
  }
}

async function latestCheckpoint(session: Session, witnessed: boolean): Promise<Checkpoint> {
  const checkpoint = witnessed ? await readWitnessedCheckpoint(session) : (await readTreeState(session)).checkpoint;
  if (!checkpoint) throw new NotFoundError(NOT_WITNESSED);
  return checkpoint;
}

/** The size of tree that a request asked for in `field`, by default the latest checkpoint's. */
export async function coveredSize(
  session: Session,
  field: string,
  asked: number | undefined,
  witnessed: boolean = false,
): Promise<number> {
  const { size } = await latestCheckpoint(session, witnessed);
  if (asked === undefined || asked <= size) return asked ?? size;
  const which = witnessed ? 'latest witnessed' : 'latest';
  throw invalidField(field, `must be at most ${size}, the size of the ${which} checkpoint`);
}
