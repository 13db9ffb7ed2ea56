import type { UrlMasking } from '#sender';
import type { KeyRole } from './access.js';

/** Only those who may change a URL see its user name and query values, either of which can be a credential. */
export function urlMaskingFor(role: KeyRole): UrlMasking {
  return role === 'admin' || role === 'account' ? 'password' : 'credentials';
}
