import { ConflictError, InvalidInputError, type Cipher } from '#platform';
import { generateSecret } from '#sender';
import { etagOf } from '../etags.js';
import type { SecretRotation } from '../events.js';
import type { Rotation, Secret } from './secret.dto.js';

/** How an account stores its signing secret, and so does an endpoint that has its own. */
export interface SecretColumns<Sealed = Buffer> {
  sealedSecret: Sealed;
  sealedPreviousSecret: Buffer | null;
  previousExpiresAt: Date | null;
}

export const NO_OVERLAP = { sealedPreviousSecret: null, previousExpiresAt: null };

/** When the overlap in force ends, or null if there is none. */
export function overlapEnd({ previousExpiresAt }: SecretColumns<unknown>, now: Date): Date | null {
  return previousExpiresAt && previousExpiresAt > now ? previousExpiresAt : null;
}

/**
 * Made from the encrypted secret, so that it cannot help to guess the secret. A change of any other setting leaves it
 * as it is; the end of an overlap changes it, and so does `reencrypt`.
 */
export function secretEtag(row: SecretColumns<Buffer | null>, now: Date): string {
  return etagOf(row.sealedSecret?.toString('base64') ?? null, overlapEnd(row, now)?.getTime() ?? null);
}

export function showSecret(row: SecretColumns, cipher: Cipher, now: Date): Secret {
  const end = overlapEnd(row, now);
  return {
    secret: cipher.openText(row.sealedSecret),
    previous_secret: end && row.sealedPreviousSecret && cipher.openText(row.sealedPreviousSecret),
    previous_expires_at: end,
  };
}

/**
 * The columns after a rotation, and what history may keep of it. `path` is the route of the secret that signs now,
 * which an error names.
 */
export function decideRotation(
  current: SecretColumns,
  path: string,
  { overlap_seconds: overlap, secret }: Rotation,
  cipher: Cipher,
  now: Date,
): { columns: SecretColumns; data: SecretRotation } {
  const end = overlapEnd(current, now);
  if (end && overlap > 0) {
    throw new ConflictError(
      `The overlap of the last rotation lasts until ${end.toISOString()}. ` +
        `End it with DELETE ${path}/previous, wait for it to end, ` +
        'or rotate with overlap_seconds 0 to drop both secrets at once.',
    );
  }
  // During an overlap, naming the newer secret again is allowed, and ends the overlap.
  if (!end && secret !== undefined && secret === cipher.tryOpen(current.sealedSecret)?.toString()) {
    throw new InvalidInputError([{ field: 'secret', message: 'must differ from the current secret' }]);
  }

  const previousExpiresAt = overlap > 0 ? new Date(now.getTime() + overlap * 1000) : null;
  return {
    columns: {
      sealedSecret: cipher.seal(secret ?? generateSecret()),
      sealedPreviousSecret: previousExpiresAt && current.sealedSecret,
      previousExpiresAt,
    },
    data: { previous_expires_at: previousExpiresAt?.toISOString() ?? null, secret_imported: secret !== undefined },
  };
}
