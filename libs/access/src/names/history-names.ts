import { randomBytes } from 'node:crypto';
import { arrayOf, sha256Hex, type Session, type Transaction } from '#platform';
import type { NameFields } from '../events.js';

/** The fields of an event that gives a name. It holds a digest: the name and its salt are stored where they can be erased. */
export function recordName(tx: Transaction, accountId: string | null, text: string | null): NameFields {
  if (text === null) return { name: null };
  const salt = randomBytes(16).toString('hex');
  const digest = sha256Hex(salt + text);
  tx.send({
    text: 'INSERT INTO history_names (name_sha256, account_id, salt, name) VALUES ($1, $2, $3, $4)',
    values: [digest, accountId, salt, text],
  });
  return { name: null, name_sha256: digest };
}

/** The name that an event gave. Null if it is erased, or the stored one does not match the event's digest. */
export async function readName(session: Session, { name, name_sha256: digest }: NameFields): Promise<string | null> {
  return digest === undefined ? name : ((await readNames(session, [digest])).get(digest) ?? null);
}

/** The stored names that match these digests, by digest. */
export async function readNames(session: Session, digests: readonly string[]): Promise<Map<string, string>> {
  const rows = await session.query<{ name_sha256: string; salt: string; name: string }>(
    'SELECT name_sha256, salt, name FROM history_names WHERE name_sha256 = ANY($1::text[])',
    [arrayOf('text', digests)],
  );
  const matching = rows.filter((row) => sha256Hex(row.salt + row.name) === row.name_sha256);
  return new Map(matching.map((row) => [row.name_sha256, row.name]));
}

export function eraseNames(tx: Transaction, accountId: string): void {
  tx.send({ text: 'DELETE FROM history_names WHERE account_id = $1', values: [accountId] });
}

export function eraseNamesByDigest(tx: Transaction, digests: readonly string[]): void {
  tx.send({
    text: 'DELETE FROM history_names WHERE name_sha256 = ANY($1::text[])',
    values: [arrayOf('text', digests)],
  });
}
