import { digestBodies, digestResponses, stockAnswerOf } from '#deliveries';
import { findErased } from '#erasure';
import type { Digest } from '#event-store';
import { type Cipher, sha256Hex, toUuid, type Transaction } from '#platform';
import { readRejectedRecord } from '#rejected';
import { describeUrl } from '#sender';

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
function digestOfUrl(cipher: Cipher, sealed: Buffer | null): string | null {
  const href = sealed && cipher.tryOpen(sealed)?.toString();
  return href && URL.canParse(href) ? describeUrl(href).sha256 : null;
}

async function checkBodies(tx: Transaction, digests: Of<'body'>[], cipher: Cipher | null): Promise<Verdict[]> {
  const stored = await digestBodies(
    tx,
    digests.map(({ messageId }) => messageId),
  );
  // Messages that name the same URL within a minute share one sealed value.
  const urls = new Map<string, string | null>();
  return digests.flatMap((digest) => {
    const row = stored.get(toUuid(digest.messageId));
    const body = verdict(digest, `payload of ${digest.messageId}`, row?.digest);
    if (!row || !cipher || !digest.urlSha256) return body;
    const sealed = row.url?.toString('latin1') ?? '';
    if (!urls.has(sealed)) urls.set(sealed, digestOfUrl(cipher, row.url));
    return [body, verdict(digest, `webhook_url of ${digest.messageId}`, urls.get(sealed), digest.urlSha256)];
  });
}

async function checkResponses(tx: Transaction, digests: Of<'response'>[]): Promise<Verdict[]> {
  const stored = await digestResponses(
    tx,
    digests.map(({ deliveryId }) => deliveryId),
  );
  return digests.flatMap((digest) => {
    const { deliveryId, number } = digest;
    const found = stored.get(`${deliveryId} ${number}`);
    if (found === undefined && stockAnswerOf(digest.sha256)) return [];
    return verdict(digest, `response to attempt ${number} of ${deliveryId}`, found);
  });
}

/** One at a time, as each may be 256 KiB. */
async function checkRejected(tx: Transaction, digests: Of<'raw'>[], cipher: Cipher | null): Promise<Verdict[]> {
  if (!cipher) return [];
  const verdicts: Verdict[] = [];
  for (const digest of digests) {
    const sealed = await readRejectedRecord(tx, digest.messageId);
    const raw = sealed ? cipher.tryOpen(sealed) : undefined;
    const stored = raw && sha256Hex(raw);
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
