/** Sends the alerts. It does not match the pattern, so no message, key or path can name it. */
export const ALERTS_ACCOUNT = '@alerts';

/**
 * Why no new account may have this id, to follow the field's name; null if one may. Accounts that already have such
 * an id keep working.
 */
export function newAccountIdProblem(id: string): string | null {
  return id === '.' || id === '..'
    ? 'must not be "." or "..": browsers and HTTP clients remove these from a path, so they could not reach the account'
    : null;
}
