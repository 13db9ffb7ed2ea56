import { IntegerField, NestedField, TextField, TimeField } from '#platform';
import { secretWarning } from '#sender';
import { Warning } from '../warning.dto.js';
import { SECRET_RULE } from './secret-rule.js';

const DAY_SECONDS = 86_400;

export const IMPORTED_SECRET = { ...SECRET_RULE, optional: true };

export const SECRET_WARNINGS_MEANING =
  'Present if an imported secret was saved in a form that Standard Webhooks libraries cannot use.';

export class Secret {
  @TextField('The signing secret.')
  secret!: string;

  @TextField('The secret before the last rotation, while the overlap lasts.', { nullable: true })
  previous_secret!: string | null;

  @TimeField('When the overlap ends.', { nullable: true })
  previous_expires_at!: Date | null;
}

export class RotatedSecret extends Secret {
  @NestedField(SECRET_WARNINGS_MEANING, [Warning], { optional: true })
  warnings?: Warning[];
}

export class Rotation {
  @IntegerField('How long the old secret goes on signing; 0 switches at once.', {
    optional: true,
    minimum: 0,
    maximum: 365 * DAY_SECONDS,
    default: DAY_SECONDS,
  })
  overlap_seconds: number = DAY_SECONDS;

  @TextField('The new secret. Left out, one is generated.', IMPORTED_SECRET)
  secret?: string;
}

/** Undefined if no secret was imported, or there is nothing to say about it. */
export function warningsAbout(importedSecret: string | undefined): Warning[] | undefined {
  const message = importedSecret === undefined ? null : secretWarning(importedSecret);
  return message === null ? undefined : [{ field: 'secret', message }];
}
