import type { Session } from '#platform';

/**
 * Erases the stored answers to calls about this account that began before that time. Their keys stay in use until
 * they expire, so that a late repeat is refused and not carried out a second time.
 */
export async function eraseStoredAnswers(tx: Session, accountId: string, before: Date): Promise<void> {
  // Locked in id order, as `reencrypt` locks them.
  await tx.query(
    `UPDATE idempotency_keys SET call = NULL WHERE id = ANY(ARRAY(
       SELECT id FROM idempotency_keys WHERE account_id = $1 AND created_at < $2 AND hold IS NULL AND call IS NOT NULL
       ORDER BY id FOR NO KEY UPDATE
     ))`,
    [accountId, before],
  );
}
