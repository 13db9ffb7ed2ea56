import { InvalidInputError } from '#platform';
import { checkCustomHeaders, parseWebhookUrl, type AddressPolicy, type WebhookUrl } from '#sender';

/** Refuses, when they are saved, a URL or headers that could only fail when they are sent. */
export function checkDestination(
  urlText: string,
  headers: Record<string, unknown> | null | undefined,
  policy: AddressPolicy,
): WebhookUrl {
  const parsed = parseWebhookUrl(urlText, policy);
  const errors = checkCustomHeaders(headers ?? {});
  if (!parsed.ok) throw new InvalidInputError([{ field: 'url', message: parsed.reason }, ...errors]);
  if (errors.length > 0) throw new InvalidInputError(errors);
  return parsed.url;
}

export function checkHeaders(headers: Record<string, unknown> | null | undefined): void {
  const errors = checkCustomHeaders(headers ?? {});
  if (errors.length > 0) throw new InvalidInputError(errors);
}
