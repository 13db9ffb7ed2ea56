import type { Endpoint, EndpointChanges } from '#client/rest';
import { leavesOrigin } from '../settings/endpoint-url.js';

export type SavedTls = Endpoint['tls'];
type SavedAuth = NonNullable<Endpoint['auth']>;

/** A part that is null is switched off. */
export interface TlsDraft {
  client: { certificate: string; key: string } | null;
  ca: string | null;
}

export interface AuthDraft {
  token_url: string;
  client_id: string;
  /** Empty keeps the saved one. */
  client_secret: string;
  scope: string;
  audience: string;
  resource: string;
  method: SavedAuth['method'];
}

/** Saving replaces all of `tls`, so each saved part starts as a field that must be filled in or switched off. */
export function tlsDraftOf(saved: SavedTls): TlsDraft {
  return { client: saved?.expires_at ? { certificate: '', key: '' } : null, ca: saved?.authority ? '' : null };
}

export function authDraftOf(saved: SavedAuth | null): AuthDraft {
  return {
    token_url: saved?.token_url ?? '',
    client_id: saved?.client_id ?? '',
    client_secret: '',
    scope: saved?.scope ?? '',
    audience: saved?.audience ?? '',
    resource: saved?.resource ?? '',
    method: saved?.method ?? 'basic',
  };
}

/** What the form holds. Each is undefined to keep what is saved; `auth` is null to remove it. */
export interface CredentialDrafts {
  tls?: TlsDraft;
  auth?: AuthDraft | null;
}

/** Whether the URL or the token URL leads to another server now, which the saved credentials were not meant for. */
export function movesCredentials(saved: Endpoint, url: string, auth: CredentialDrafts['auth']): boolean {
  return (
    leavesOrigin(saved.url, url) || Boolean(saved.auth && auth && leavesOrigin(saved.auth.token_url, auth.token_url))
  );
}

/** After a move, keeping what is saved is no longer a choice. An authority alone is no secret, and may follow. */
export function askAgain(saved: Endpoint, { tls, auth }: CredentialDrafts): CredentialDrafts {
  return {
    tls: tls ?? (saved.tls?.expires_at ? tlsDraftOf(saved.tls) : undefined),
    auth: auth === undefined && saved.auth ? authDraftOf(saved.auth) : auth,
  };
}

export function toCredentials({ tls, auth }: CredentialDrafts): Pick<EndpointChanges, 'tls' | 'auth'> {
  return {
    tls:
      tls &&
      (tls.client === null && tls.ca === null
        ? null
        : { client_certificate: tls.client?.certificate, client_key: tls.client?.key, ca: tls.ca }),
    auth: auth && {
      type: 'oauth2',
      token_url: auth.token_url.trim(),
      client_id: auth.client_id.trim(),
      client_secret: auth.client_secret.trim() || undefined,
      scope: auth.scope.trim() || null,
      audience: auth.audience.trim() || null,
      resource: auth.resource.trim() || null,
      method: auth.method,
    },
  };
}
