import { ConflictError, invalidField, type Cipher } from '#platform';
import { generateSecret } from '#sender';
import { etagOf } from '../etags.js';
import type { SecretRotation } from '../events.js';
import type { Rotation, Secret } from './secret.dto.js';

/** How an account stores its signing secret, and so does an endpoint that has its own. */
export interface SecretColumns<Sealed = Buffer> {
  secret: Sealed;
  previous_secret: Buffer | null;
  previous_expires_at: Date | null;
}

export const NO_OVERLAP = { previous_secret: null, previous_expires_at: null };

/** The columns of an overlap that ends at this time of an event, or of none. */
export function overlapUntil(
  end: string | null,
  previous: unknown,
): { previous_secret: unknown; previous_expires_at: Date | null } {
  return end ? { previous_secret: previous, previous_expires_at: new Date(end) } : NO_OVERLAP;
}

export function hasOwnSecret<Row extends SecretColumns<Buffer | null>>(endpoint: Row): endpoint is Row & SecretColumns {
  return endpoint.secret !== null;
}

/** When the overlap in force ends, or null if there is none. */
export function overlapEnd({ previous_expires_at }: SecretColumns<unknown>, now: Date): Date | null {
  return previous_expires_at && previous_expires_at > now ? previous_expires_at : null;
}

/**
 * Made from the encrypted secret, so that it cannot help to guess the secret. A change of any other setting leaves it
 * as it is; the end of an overlap changes it, and so does `reencrypt`.
 */
export function secretEtag(row: SecretColumns<Buffer | null>, now: Date): string {
  return etagOf(row.secret?.toString('base64') ?? null, overlapEnd(row, now)?.getTime() ?? null);
}

export function showSecret(row: SecretColumns, cipher: Cipher, now: Date): Secret {
  const end = overlapEnd(row, now);
  return {
    secret: cipher.openText(row.secret),
    previous_secret: end && row.previous_secret && cipher.openText(row.previous_secret),
    previous_expires_at: end,
  };
}

/**
 * The new secret, sealed, and what history may keep of the rotation. `path` is the route of the secret that signs now,
 * which an error names.
 */
export function decideRotation(
  current: SecretColumns,
  path: string,
  { overlap_seconds: overlap, secret }: Rotation,
  cipher: Cipher,
  now: Date,
): { secret: Buffer; data: SecretRotation } {
  const end = overlapEnd(current, now);
  if (end && overlap > 0) {
    throw new ConflictError(
      `The overlap of the last rotation lasts until ${end.toISOString()}. ` +
        `End it with DELETE ${path}/previous, wait for it to end, ` +
        'or rotate with overlap_seconds 0 to drop both secrets at once.',
    );
  }
  // During an overlap, naming the newer secret again is allowed, and ends the overlap.
  if (!end && secret !== undefined && secret === cipher.tryOpen(current.secret)?.toString()) {
    throw invalidField('secret', 'must differ from the current secret');
  }

  const previous_expires_at = overlap > 0 ? new Date(now.getTime() + overlap * 1000).toISOString() : null;
  return {
    secret: cipher.seal(secret ?? generateSecret()),
    data: { previous_expires_at, secret_imported: secret !== undefined },
  };
}
