import { invalidField, InvalidInputError, type FieldError } from '#platform';
import { EACH_OPTION, type GivenOptions, type OpenOptions, type OptionName } from '../options/options.js';

type Settings = OpenOptions & { url: URL };

/** Refuses what a call makes of an endpoint, if its credentials would leak or collide. */
export function checkCredentials(saved: Settings, given: GivenOptions, next: Settings): void {
  if (next.url.origin !== saved.url.origin) checkNothingFollows(saved, given, 'the URL');
  else if (saved.auth && next.auth && new URL(saved.auth.tokenUrl).origin !== new URL(next.auth.tokenUrl).origin) {
    checkNothingFollows(saved, given, 'the token URL', ['tls', 'auth']);
  }
  if (next.auth !== null) checkAuthorizationIsFree(next, 'auth, whose token');
  if (next.aws === null) return;
  if (next.auth !== null) throw invalidField('auth', 'must not be set together with aws');
  checkAuthorizationIsFree(next, 'aws, whose signature');
}

/**
 * Credentials cannot be read back, so nobody may get the use of them by pointing the endpoint at a server of their
 * own. A password is part of the URL, and is never put back into one of another origin.
 */
function checkNothingFollows(saved: Settings, given: GivenOptions, moved: string, only?: OptionName[]): void {
  const when = `when ${moved} moves to another scheme, host or port`;
  const errors: FieldError[] = EACH_OPTION.filter(
    ([name, option]) =>
      only?.includes(name) !== false && given[name] === undefined && option.isCredential?.(saved[name]),
  ).map(([field]) => ({ field, message: `must be given again, or cleared with null, ${when}` }));
  if (saved.auth && given.auth && given.auth.client_secret === undefined) {
    errors.push({ field: 'auth.client_secret', message: `must be given again ${when}` });
  }
  if (!only && saved.aws && given.aws && given.aws.secret_access_key === undefined) {
    errors.push({ field: 'aws.secret_access_key', message: `must be given again ${when}` });
  }
  if (errors.length > 0) throw new InvalidInputError(errors);
}

/** A request has room for one Authorization header. */
function checkAuthorizationIsFree({ headers, url }: Settings, taker: string): void {
  const why = `together with ${taker} is the Authorization header: remove one of the two`;
  if (Object.keys(headers ?? {}).some((name) => name.toLowerCase() === 'authorization')) {
    throw invalidField('headers', `must not have Authorization ${why}`);
  }
  if (url.username !== '' || url.password !== '') {
    throw invalidField('url', `must not have a user name or password ${why}`);
  }
}
