import type { Append } from '#event-store';
import { arrayOf, UnauthorizedError, type KeyRefusal } from '#platform';

const REMEMBERED_DAYS = 90;

const WORDS: Record<KeyRefusal, string> = {
  malformed: 'This is not a whole key: it is cut off or mistyped.',
  unknown: `This key is not known here. It is mistyped, was made elsewhere, or ended over ${REMEMBERED_DAYS} days ago.`,
  expired: 'This key has expired.',
  revoked: 'This key has been revoked.',
  account_closed: "This key's account has been closed.",
};

const CLEAR_AWAY = `
  WITH expired AS (
    DELETE FROM api_keys WHERE id = ANY (ARRAY(
      SELECT id FROM api_keys WHERE kind <> 'key' AND expires_at < $1 LIMIT 20 FOR UPDATE SKIP LOCKED
    )) RETURNING key_sha256, expires_at
  ), forgotten AS (
    DELETE FROM ended_keys WHERE key_sha256 = ANY (ARRAY(
      SELECT key_sha256 FROM ended_keys WHERE ended_at < $1 - interval '${REMEMBERED_DAYS} days'
      LIMIT 20 FOR UPDATE SKIP LOCKED
    ))
  )
  INSERT INTO ended_keys (key_sha256, reason, ended_at) SELECT key_sha256, 'expired', expires_at FROM expired`;

export function refuseKey(reason: KeyRefusal): UnauthorizedError {
  return new UnauthorizedError(WORDS[reason], reason);
}

export function rememberEndedKeys(tx: Append, keys: readonly { key_sha256: string }[], reason: KeyRefusal): void {
  const digests = keys.map(({ key_sha256 }) => key_sha256);
  tx.send({
    text: 'INSERT INTO ended_keys (key_sha256, reason, ended_at) SELECT unnest($1::text[]), $2, $3',
    values: [arrayOf('text', digests), reason, tx.now],
  });
}

/** Each new link or session clears away more expired ones than it will add, so neither table needs a sweep of its own. */
export function clearAwayEndedKeys(tx: Append): void {
  tx.send({ text: CLEAR_AWAY, values: [tx.now] });
}
