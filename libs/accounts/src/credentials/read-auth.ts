import { invalidField, InvalidInputError } from '#platform/pure';
import { parseWebhookUrl, type AddressPolicy, type OAuthClient } from '#sender';
import type { Saved } from '../options/option.js';
import type { NewAuth } from './credentials.dto.js';

/** Refuses what could only fail when it is used, and drops the spaces and line breaks that pasting adds. */
export function readAuth(auth: NewAuth, saved: Saved<OAuthClient>, policy: AddressPolicy): OAuthClient {
  const parsed = parseWebhookUrl(auth.token_url, policy);
  if (!parsed.ok) throw refusal('token_url', parsed.reason);
  const { username, password } = new URL(parsed.url.href);
  if (username !== '' || password !== '') {
    throw refusal('token_url', 'must not hold a user name or password: give them as client_id and client_secret');
  }
  if (auth.method === 'basic_raw' && auth.client_id.includes(':')) {
    throw refusal('client_id', 'must not hold a colon with the method basic_raw: use basic or post');
  }
  const clientSecret =
    auth.client_secret === undefined ? saved?.clientSecret : oneLine('client_secret', auth.client_secret);
  if (clientSecret === undefined) throw refusal('client_secret', 'is required');
  return {
    tokenUrl: parsed.url.href,
    clientId: oneLine('client_id', auth.client_id),
    clientSecret,
    scope: auth.scope?.trim() ? oneLine('scope', auth.scope.replaceAll(/\s+/g, ' ')) : null,
    audience: auth.audience?.trim() ? oneLine('audience', auth.audience) : null,
    ...(auth.resource?.trim() && { resource: oneLine('resource', auth.resource) }),
    method: auth.method ?? 'basic',
  };
}

function oneLine(field: keyof NewAuth, text: string): string {
  const trimmed = text.trim();
  if (trimmed === '') throw refusal(field, 'must not be empty');
  if (/\p{Cc}/u.test(trimmed)) throw refusal(field, 'must be one line, with no control characters');
  return trimmed;
}

function refusal(field: keyof NewAuth, message: string): InvalidInputError {
  return invalidField(`auth.${field}`, message);
}
