import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Database, InvalidInputError, QueryOf } from '#platform';
import { coveredSize } from '../checkpoint/get-checkpoint.js';
import { History } from '../history/history.js';
import { toBase64 } from './hashes.js';
import { consistencySpans, inclusionSpans, leafSpan, treeSpan } from './spans.js';

export interface InclusionProof {
  position: number;
  size: number;
  leaf_hash: string;
  root: string;
  hashes: string[];
}

export interface ConsistencyProof {
  from: number;
  to: number;
  root: string;
  hashes: string[];
}

function mustLieWithin(field: string, value: number, size: number): void {
  if (value <= size) return;
  throw new InvalidInputError([
    { field, message: `must be at most ${size}, the size of the tree; a new event joins it within seconds` },
  ]);
}

export class GetInclusionProof extends QueryOf<{ position: number; size?: number }, InclusionProof>() {}

@QueryHandler(GetInclusionProof)
export class GetInclusionProofHandler implements IQueryHandler<GetInclusionProof> {
  constructor(
    private readonly database: Database,
    private readonly history: History,
  ) {}

  async execute({ position, size: asked }: GetInclusionProof): Promise<InclusionProof> {
    const size = await this.database.read((session) => coveredSize(session, 'size', asked));
    mustLieWithin('position', position, size);
    const spans = inclusionSpans(position - 1, size);
    const tiles = await this.history.tiles([leafSpan(position), treeSpan(size), ...spans]);
    return {
      position,
      size,
      leaf_hash: toBase64(tiles.hashOf(leafSpan(position))),
      root: toBase64(tiles.hashOf(treeSpan(size))),
      hashes: spans.map((span) => toBase64(tiles.hashOf(span))),
    };
  }
}

export class GetConsistencyProof extends QueryOf<{ from: number; to?: number }, ConsistencyProof>() {}

@QueryHandler(GetConsistencyProof)
export class GetConsistencyProofHandler implements IQueryHandler<GetConsistencyProof> {
  constructor(
    private readonly database: Database,
    private readonly history: History,
  ) {}

  async execute({ from, to: asked }: GetConsistencyProof): Promise<ConsistencyProof> {
    const to = await this.database.read((session) => coveredSize(session, 'to', asked));
    mustLieWithin('from', from, to);
    const spans = consistencySpans(from, to);
    const tiles = await this.history.tiles([treeSpan(to), ...spans]);
    const root = toBase64(tiles.hashOf(treeSpan(to)));
    return { from, to, root, hashes: spans.map((span) => toBase64(tiles.hashOf(span))) };
  }
}
