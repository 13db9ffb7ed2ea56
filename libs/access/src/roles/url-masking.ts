import type { UrlMasking } from '#sender';
import type { KeyRole } from './access.js';

/** Only those who may change a URL see more than its origin: its user name, path and query can each be a credential. */
export function urlMaskingFor(role: KeyRole): UrlMasking {
  return role === 'admin' || role === 'account' ? 'password' : 'credentials';
}
