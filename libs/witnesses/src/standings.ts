import type { Session, Statement } from '#platform';
import type { Standing } from './witness.js';

/** By verifier key. A witness that was never asked under this origin has none. */
export async function readStandings(session: Session, origin: string): Promise<Map<string, Standing>> {
  const rows = await session.query<{ verifier_key: string; standing: Standing }>(
    'SELECT verifier_key, standing FROM witness_standings WHERE origin = $1',
    [origin],
  );
  return new Map(rows.map((row) => [row.verifier_key, row.standing]));
}

/** Only a cosignature ends `diverged`: a witness that goes down afterwards has still seen another history. */
export function saveStanding(origin: string, verifierKey: string, standing: Standing): Statement {
  return {
    text: `INSERT INTO witness_standings AS w VALUES ($1, $2, $3) ON CONFLICT (origin, verifier_key)
           DO UPDATE SET standing = $3 WHERE w.standing <> $3 AND NOT (w.standing = 'diverged' AND $3 = 'failing')`,
    values: [origin, verifierKey, standing],
  };
}
