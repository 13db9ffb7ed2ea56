import type { UrlMasking } from '#sender';
import type { CallerKey } from './access.js';

/** Only those who may change a URL see more than its origin: its user name, path and query can each be a credential. */
export function urlMaskingFor({ role, access }: CallerKey): UrlMasking {
  return access === 'full' && (role === 'admin' || role === 'account') ? 'password' : 'credentials';
}
