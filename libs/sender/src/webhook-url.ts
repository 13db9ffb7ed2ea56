import { hash } from 'node:crypto';
import { isIP } from 'node:net';
import type { AddressPolicy } from './address-policy.js';

const MAX_LENGTH = 2048;
export const MASK = '***';
const HOST_NAME = /^(?=.{1,253}\.?$)(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?$/;

export interface WebhookUrl {
  /** The whole URL, with its password. Store it encrypted. */
  href: string;
  /** What the account may be shown. */
  masked: string;
  /** All that history and logs may hold. */
  origin: string;
  /** Hex SHA-256 of the masked form, so that history gives no way to guess at a password. */
  sha256: string;
}

/** A `reason` completes the sentence "The URL …", and quotes nothing from it. */
export type ParsedUrl = { ok: true; url: WebhookUrl } | { ok: false; reason: string };

/** Tidies a URL, and refuses one that cannot work whatever DNS says. Host names are judged when they are sent to. */
export function parseWebhookUrl(text: string, policy: AddressPolicy): ParsedUrl {
  const trimmed = text.trim();
  const tooLong: ParsedUrl = { ok: false, reason: `must be at most ${MAX_LENGTH} characters long` };
  if (trimmed.length > MAX_LENGTH) return tooLong;
  // The URL parser would drop or replace these without a word, and the request would go somewhere else.
  if (/[\p{Cc}\p{Cs}]/u.test(trimmed)) return { ok: false, reason: 'must not contain control or malformed characters' };
  if (!/^https?:\/\//i.test(trimmed)) return { ok: false, reason: 'must start with https://' };

  const url = /^https?:\/\/[/\\]/i.test(trimmed) ? null : URL.parse(trimmed);
  if (url === null) return { ok: false, reason: 'must have a valid host and port' };
  url.hash = '';
  if (url.href.length > MAX_LENGTH) return tooLong;

  const reason = refusal(url, policy);
  return reason === null ? { ok: true, url: describe(url) } : { ok: false, reason };
}

/** For a URL that `parseWebhookUrl` accepted earlier. */
export function describeUrl(href: string): WebhookUrl {
  return describe(new URL(href));
}

/**
 * Puts the current password back into a URL that was shown masked and saved again.
 * Another origin or user does not get it: that would hand the password to whoever may edit the endpoint.
 */
export function restoreMaskedPassword(submitted: string, current: string): string {
  const url = URL.parse(submitted.trim());
  const known = new URL(current);
  if (url?.password !== MASK || known.password === '') return submitted;
  if (url.origin !== known.origin || url.username !== known.username) return submitted;
  url.password = known.password;
  return url.href;
}

/**
 * Whether a password seems to hold an unescaped `#`, `/`, `?` or `\`. That ends the host early, so `ops:2024#x@host`
 * is read as the host `ops`. The sign is a host with no dot, other than `localhost`, then a colon, and an `@` further
 * on. It reads the text, since parsing drops a fragment and a default port, and fails on a port that is no number.
 */
export function hasUnescapedPassword(text: string): boolean {
  const [, authority = '', rest = ''] = /^https?:\/\/([^/?#\\]*)(.*)$/is.exec(text.trim()) ?? [];
  const hostAndPort = authority.slice(authority.lastIndexOf('@') + 1);
  return /^(?!localhost:)[^.:[]+:/i.test(hostAndPort) && rest.includes('@');
}

function refusal(url: URL, policy: AddressPolicy): string | null {
  if (url.port === '0') return 'must have a port from 1 to 65535';
  if (url.password === MASK) return `has the mask ${MASK} for a password: give the password itself`;

  const secure = url.protocol === 'https:';
  const host = url.hostname.replace(/^\[|\]$/g, '');
  if (isIP(host) === 0) {
    if (!HOST_NAME.test(host)) return 'must have a valid host name, of at most 253 characters and 63 between dots';
    return secure || policy.allowsSomeHttp ? null : 'must use https';
  }
  switch (policy.refusal(host, secure)) {
    case 'not_public':
      return 'must point to a public address, not a loopback, private or reserved one outside ALLOWED_NETWORKS';
    case 'needs_https':
      return 'must use https';
    case null:
      return null;
  }
}

function describe(url: URL): WebhookUrl {
  const { href, origin } = url;
  if (url.password !== '') url.password = MASK;
  return { href, masked: url.href, origin, sha256: hash('sha256', url.href) };
}
