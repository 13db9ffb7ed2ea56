import { findErased } from '#messages';
import { arrayOf, type Cipher, DecryptionError, sha256Hex, toUuid, type Transaction } from '#platform';
import { describeUrl } from '#sender';
import type { Digest } from '../read-model/digests.js';

export interface ValueCheck {
  findings: string[];
  matched: number;
  erased: number;
}

type Of<Kind> = Extract<Digest, { kind: Kind }>;

/** What is stored for a digest: nothing, the right thing, or something else, named here. */
type Verdict = { digest: Digest; what: string; state: 'gone' | 'same' | 'changed' };

function verdict(digest: Digest, what: string, stored: string | null | undefined, expected = digest.sha256): Verdict {
  return { digest, what, state: stored === undefined ? 'gone' : stored === expected ? 'same' : 'changed' };
}

/** Null for a value that does not decrypt, which is a change like any other. */
function digestOfSealed(cipher: Cipher, sealed: Buffer, digestOf: (plain: Buffer) => string): string | null {
  try {
    return digestOf(cipher.open(sealed));
  } catch (error) {
    if (error instanceof DecryptionError || error instanceof TypeError) return null;
    throw error;
  }
}

async function checkBodies(tx: Transaction, digests: Of<'body'>[], cipher: Cipher | null): Promise<Verdict[]> {
  const rows = await tx.query<{ id: string; digest: string; url: string | null }>({
    name: 'digest-bodies',
    text: `SELECT encode(uuid_send(message_id), 'hex') AS id, encode(sha256(body), 'hex') AS digest,
             encode(webhook_url, 'hex') AS url
           FROM bodies WHERE message_id = ANY($1::uuid[])`,
    values: [
      arrayOf(
        'uuid',
        digests.map(({ messageId }) => messageId),
      ),
    ],
  });
  const stored = new Map(rows.map((row) => [row.id, row]));
  // Messages that name the same URL within a minute share one sealed value.
  const urls = new Map<string, string | null>();
  return digests.flatMap((digest) => {
    const row = stored.get(toUuid(digest.messageId));
    const body = verdict(digest, `payload of ${digest.messageId}`, row?.digest);
    if (!row || !cipher || !digest.urlSha256) return body;
    const sealed = row.url ?? '';
    if (!urls.has(sealed)) {
      urls.set(
        sealed,
        digestOfSealed(cipher, Buffer.from(sealed, 'hex'), (url) => describeUrl(url.toString()).sha256),
      );
    }
    return [body, verdict(digest, `webhook_url of ${digest.messageId}`, urls.get(sealed), digest.urlSha256)];
  });
}

async function checkResponses(tx: Transaction, digests: Of<'response'>[]): Promise<Verdict[]> {
  const rows = await tx.query<{ key: string; digest: string }>({
    name: 'digest-responses',
    text: `SELECT 'dlv_' || encode(uuid_send(delivery_id), 'hex') || ' ' || number AS key, encode(sha256(body), 'hex') AS digest
           FROM responses WHERE delivery_id = ANY($1::uuid[])`,
    values: [
      arrayOf(
        'uuid',
        digests.map(({ deliveryId }) => deliveryId),
      ),
    ],
  });
  const stored = new Map(rows.map(({ key, digest }) => [key, digest]));
  return digests.map((digest) => {
    const { deliveryId, number } = digest;
    return verdict(digest, `response to attempt ${number} of ${deliveryId}`, stored.get(`${deliveryId} ${number}`));
  });
}

/** One at a time, as each may be 256 KiB. */
async function checkRejected(tx: Transaction, digests: Of<'raw'>[], cipher: Cipher | null): Promise<Verdict[]> {
  if (!cipher) return [];
  const verdicts: Verdict[] = [];
  for (const digest of digests) {
    const [row] = await tx.query<{ raw: Buffer | null }>({
      name: 'read-rejected-raw',
      text: 'SELECT raw FROM rejected_messages WHERE id = $1',
      values: [toUuid(digest.messageId)],
    });
    const stored = row?.raw ? digestOfSealed(cipher, row.raw, sha256Hex) : undefined;
    verdicts.push(verdict(digest, `record of ${digest.messageId}`, stored));
  }
  return verdicts;
}

/** Each value must match its digest, or be gone with an erasure in history. Sealed ones need the `cipher`. */
export async function checkStoredValues(
  tx: Transaction,
  digests: readonly Digest[],
  cipher: Cipher | null,
): Promise<ValueCheck> {
  if (digests.length === 0) return { findings: [], matched: 0, erased: 0 };
  const checks = await Promise.all([
    checkBodies(
      tx,
      digests.filter((digest) => digest.kind === 'body'),
      cipher,
    ),
    checkResponses(
      tx,
      digests.filter((digest) => digest.kind === 'response'),
    ),
    checkRejected(
      tx,
      digests.filter((digest) => digest.kind === 'raw'),
      cipher,
    ),
  ]);
  const doubtful = checks.flat().filter(({ state }) => state !== 'same');
  const erased = await findErased(
    tx,
    doubtful.flatMap(({ digest, state }) => (state === 'gone' ? digest.messageId : [])),
  );
  const findings = doubtful.flatMap(({ digest, what, state }) => {
    if (state === 'changed') return `The stored ${what} was changed: it does not match the digest in history.`;
    return erased.has(digest.messageId) ? [] : `The ${what} is missing, and history holds no erasure of it.`;
  });
  return { findings, matched: checks.flat().length - doubtful.length, erased: doubtful.length - findings.length };
}
