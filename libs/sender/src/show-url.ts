import { hasUnescapedPassword, MASK } from './webhook-url.js';

/** What is hidden from a viewer: the password alone, or also the user name and the query's values. */
export type UrlMasking = 'password' | 'credentials';

/** A saved URL as a viewer may see it. It may be given whole, with its password already masked, or as an origin. */
export function showUrl(href: string, masking: UrlMasking): string {
  const url = new URL(href);
  if (href === url.origin) return href;
  if (url.password !== '') url.password = MASK;
  if (masking === 'password') return url.href;

  // The rest of such a password was saved as the path or the query.
  if (hasUnescapedPassword(href)) return `${url.origin}/${MASK}`;
  if (url.username !== '') url.username = MASK;
  if (url.search !== '') url.search = `?${url.search.slice(1).split('&').map(maskParameter).join('&')}`;
  return url.href;
}

/** A parameter with no value, such as `?c2VjcmV0==`, may itself be the token, so its name is hidden too. */
function maskParameter(parameter: string): string {
  const name = /^([^=]*)=+[^=]/.exec(parameter)?.[1];
  return name === undefined ? MASK : `${name}=${MASK}`;
}
