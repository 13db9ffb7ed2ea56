import type { KeyRole } from '#platform';
import type { UrlMasking } from '#sender';

/** Only those who may change a URL see its user name and query values, either of which can be a credential. */
export function urlMaskingFor(role: KeyRole): UrlMasking {
  return role === 'admin' || role === 'account' ? 'password' : 'credentials';
}
