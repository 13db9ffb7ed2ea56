import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Database, InvalidInputError, type Session } from '#platform';
import type { Checkpoint } from './checkpoint.js';
import { readTreeState } from './stored-checkpoint.js';

export class GetCheckpoint extends Query<Checkpoint> {}

@QueryHandler(GetCheckpoint)
export class GetCheckpointHandler implements IQueryHandler<GetCheckpoint> {
  constructor(private readonly database: Database) {}

  async execute(): Promise<Checkpoint> {
    return (await this.database.read(readTreeState)).checkpoint;
  }
}

/** The size of tree that a request asked for in `field`, by default the latest checkpoint's. */
export async function coveredSize(session: Session, field: string, asked: number | undefined): Promise<number> {
  const { size } = (await readTreeState(session)).checkpoint;
  if (asked === undefined || asked <= size) return asked ?? size;
  throw new InvalidInputError([{ field, message: `must be at most ${size}, the size of the latest checkpoint` }]);
}
