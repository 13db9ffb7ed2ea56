import type { Session, Statement } from '#platform';
import type { Checkpoint } from '../checkpoint/checkpoint.js';

export const NOT_WITNESSED =
  'No witness has cosigned a checkpoint yet. AUDIT_WITNESSES names them, and the log says why one does not.';

/** The latest checkpoint that a witness cosigned. Its note has the cosignatures after the service's own signature. */
export async function readWitnessedCheckpoint(session: Session): Promise<Checkpoint | null> {
  const [row] = await session.query<Omit<Checkpoint, 'size'> & { size: string }>(
    'SELECT size, root, note, public_key FROM witnessed_checkpoint',
  );
  return row ? { ...row, size: Number(row.size) } : null;
}

/** It never replaces a larger one, which another process may have saved meanwhile. */
export function saveWitnessedCheckpoint({ size, root, note, public_key }: Checkpoint): Statement {
  return {
    text: `INSERT INTO witnessed_checkpoint AS w (size, root, note, public_key) VALUES ($1, $2, $3, $4)
           ON CONFLICT (only_row) DO UPDATE SET size = $1, root = $2, note = $3, public_key = $4 WHERE w.size <= $1`,
    values: [size, root, note, public_key],
  };
}
