import { LAST_POSITION } from '#event-store';
import type { Session, Statement } from '#platform';
import { EMPTY_ROOT } from '../tree/hashes.js';
import { type Checkpoint, makeCheckpoint } from './checkpoint.js';

export interface StoredCheckpoint {
  readonly checkpoint: Checkpoint;
  /** Stands in for the signature on an unsigned checkpoint; see `Notary`. */
  readonly mac: string | null;
}

export interface TreeState extends StoredCheckpoint {
  /** The position of the last event, as of the same instant. */
  readonly lastPosition: number;
}

export const EMPTY_TREE = { size: 0, root: EMPTY_ROOT };

interface Row extends Omit<Checkpoint, 'size'> {
  size: string | null;
  mac: string | null;
  position: string;
}

/** With no checkpoint stored, the tree is empty and nobody vouches for that. */
export async function readTreeState(session: Session): Promise<TreeState> {
  const [row] = await session.query<Row>({
    name: 'read-tree-state',
    text: `SELECT size, root, note, public_key, mac, ${LAST_POSITION} AS position
           FROM (SELECT) AS always LEFT JOIN audit_checkpoint ON true`,
  });
  const lastPosition = Number(row?.position ?? 0);
  if (!row || row.size === null) return { checkpoint: makeCheckpoint(EMPTY_TREE, null), mac: null, lastPosition };
  const { size, root, note, public_key, mac } = row;
  return { checkpoint: { size: Number(size), root, note, public_key }, mac, lastPosition };
}

const INSERT = 'INSERT INTO audit_checkpoint (size, root, note, public_key) SELECT $1, $2, $3, $4';

function valuesOf({ size, root, note, public_key }: Checkpoint): unknown[] {
  return [size, root, note, public_key];
}

export function saveCheckpoint(checkpoint: Checkpoint): Statement {
  return {
    name: 'save-checkpoint',
    text: `${INSERT} ON CONFLICT (only_row) DO UPDATE SET size = $1, root = $2, note = $3, public_key = $4, mac = NULL`,
    values: valuesOf(checkpoint),
  };
}

/** Does nothing once there is a checkpoint or an event. */
export function saveFirstCheckpoint(checkpoint: Checkpoint): Statement {
  return { text: `${INSERT} WHERE ${LAST_POSITION} = 0 ON CONFLICT DO NOTHING`, values: valuesOf(checkpoint) };
}
