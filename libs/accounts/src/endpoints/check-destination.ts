import { InvalidInputError } from '#platform';
import {
  checkCustomHeaders,
  hasUnescapedPassword,
  parseWebhookUrl,
  type AddressPolicy,
  type ParsedUrl,
  type WebhookUrl,
} from '#sender';

const UNESCAPED_PASSWORD =
  'seems to have a #, /, ? or \\ in its password, which would make the user name the host: write them as %23, %2F, ' +
  '%3F and %5C. If the @ belongs to the path or query, write it as %40';

/**
 * Refuses, when they are saved, a URL or headers that could only fail when they are sent.
 * `savedHref` is the URL that the endpoint has now, if it exists.
 */
export function checkDestination(
  urlText: string,
  headers: Record<string, unknown> | null | undefined,
  policy: AddressPolicy,
  savedHref?: string,
): WebhookUrl {
  const parsed = parseEndpointUrl(urlText, policy, savedHref);
  const errors = checkCustomHeaders(headers ?? {});
  if (!parsed.ok) throw new InvalidInputError([{ field: 'url', message: parsed.reason }, ...errors]);
  if (errors.length > 0) throw new InvalidInputError(errors);
  return parsed.url;
}

export function checkHeaders(headers: Record<string, unknown> | null | undefined): void {
  const errors = checkCustomHeaders(headers ?? {});
  if (errors.length > 0) throw new InvalidInputError(errors);
}

/** An unescaped password can only be guessed at, so a URL that is already in use may be saved again as it is. */
function parseEndpointUrl(text: string, policy: AddressPolicy, savedHref: string | undefined): ParsedUrl {
  const parsed = parseWebhookUrl(text, policy);
  const unchanged = parsed.ok && parsed.url.href === savedHref;
  return !unchanged && hasUnescapedPassword(text) ? { ok: false, reason: UNESCAPED_PASSWORD } : parsed;
}
