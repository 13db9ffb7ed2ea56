import { describeUrl } from './webhook-url.js';

/** What is hidden from a viewer: the password alone, or all that can be a credential, which leaves the origin. */
export type UrlMasking = 'password' | 'credentials';

/** A saved URL as a viewer may see it. It may be given whole, with its password already masked, or as an origin. */
export function showUrl(href: string, masking: UrlMasking): string {
  const { origin, masked } = describeUrl(href);
  return masking === 'password' && href !== origin ? masked : origin;
}
