import type { Envelope } from '#event-store';
import type { AuthFacts, EndpointEvent, EndpointUpdate, TlsFacts } from '../events.js';
import { A_SECRET } from './compare-sealed.js';
import { afterPause, afterResume, NEVER_PAUSED, type PauseColumns } from './fold-pause.js';
import { timeOfCommand, toldTime, unexpected } from './settings-table.js';

export interface PlainColumns extends PauseColumns {
  account_id: string;
  origin: string;
  url_sha256: string;
  /** As Postgres writes an array. */
  event_types: string | null;
  enabled: boolean;
  disabled_reason: string | null;
  rate_limit: number | null;
  ordered: boolean;
  previous_expires_at: Date | null;
  deleted_at: Date | null;
  version: number;
  created_at: Date;
  updated_at: Date;
}

export type SealedColumn = 'url' | 'headers' | 'tls' | 'auth' | 'secret' | 'previous_secret';

/** An endpoint's row as far as its events tell it. */
export interface ToldEndpoint {
  plain: PlainColumns;
  /** A summary of each value, or null where there is none. */
  sealed: Record<SealedColumn, string | null>;
  /** The digests of the URLs that it has had, until they are erased. */
  urls: Set<string>;
}

const NOTHING_SEALED = { url: null, headers: null, tls: null, auth: null, secret: null, previous_secret: null };

export function headersSummary(names: readonly string[]): string {
  return names.join(' ');
}

export function tlsSummary(facts: TlsFacts): string {
  return `${facts.certificate_sha256} ${facts.ca_sha256}`;
}

export function authSummary(facts: AuthFacts): string {
  return `${facts.token_url_sha256} ${facts.client_sha256}`;
}

function applySettings(told: ToldEndpoint, data: EndpointUpdate): void {
  const { plain, sealed } = told;
  const { origin, url_sha256, event_types, rate_limit, ordered, header_names, tls, auth, has_secret } = data;
  if (origin !== undefined) plain.origin = origin;
  if (url_sha256 !== undefined) {
    plain.url_sha256 = sealed.url = url_sha256;
    told.urls.add(url_sha256);
  }
  if (event_types !== undefined) plain.event_types = event_types && `{${event_types.join()}}`;
  if (rate_limit !== undefined) plain.rate_limit = rate_limit;
  if (ordered !== undefined) plain.ordered = ordered;
  if (header_names !== undefined) sealed.headers = header_names.length > 0 ? headersSummary(header_names) : null;
  if (tls !== undefined) sealed.tls = tls && tlsSummary(tls);
  if (auth !== undefined) sealed.auth = auth && authSummary(auth);
  if (has_secret !== undefined) {
    sealed.secret = has_secret ? A_SECRET : null;
    setOverlap(told, null);
  }
}

function setOverlap({ plain, sealed }: ToldEndpoint, end: Date | null): void {
  plain.previous_expires_at = end;
  sealed.previous_secret = end && A_SECRET;
}

function apply(told: ToldEndpoint, event: Envelope & EndpointEvent, stored: PlainColumns): void {
  const { plain, sealed } = told;
  switch (event.type) {
    case 'EndpointUpdated':
      applySettings(told, event.data);
      break;
    case 'EndpointSecretRotated':
      sealed.secret = A_SECRET;
      setOverlap(told, toldTime(event.data.previous_expires_at));
      break;
    case 'EndpointSecretOverlapShortened':
      setOverlap(told, toldTime(event.data.previous_expires_at));
      break;
    case 'EndpointSecretOverlapEnded':
      setOverlap(told, null);
      break;
    case 'EndpointEnabled':
      Object.assign(plain, { enabled: true, disabled_reason: null });
      break;
    case 'EndpointDisabled':
      Object.assign(plain, { enabled: false, disabled_reason: event.data.reason });
      break;
    case 'EndpointPaused':
      Object.assign(plain, afterPause(event.data));
      break;
    case 'EndpointResumed':
      Object.assign(plain, afterResume(event, plain, stored));
      break;
    case 'EndpointDeleted':
      Object.assign(sealed, NOTHING_SEALED);
      Object.assign(plain, NEVER_PAUSED, { enabled: false, previous_expires_at: null });
      plain.deleted_at = timeOfCommand(event, plain.updated_at, stored.deleted_at);
      break;
    case 'EndpointUrlsErased':
      told.urls.clear();
      break;
    default:
      throw unexpected(event);
  }
  Object.assign(plain, { version: event.version, updated_at: event.occurredAt });
}

/** `stored` supplies only the times that events can bound but not tell. */
export function foldEndpoint(
  { accountId, occurredAt, data }: Envelope & Extract<EndpointEvent, { type: 'EndpointCreated' }>,
  later: readonly (Envelope & EndpointEvent)[],
  stored: PlainColumns,
): ToldEndpoint {
  const plain: PlainColumns = {
    account_id: accountId,
    origin: data.origin,
    url_sha256: data.url_sha256,
    event_types: null,
    enabled: data.enabled,
    disabled_reason: null,
    rate_limit: null,
    ordered: false,
    previous_expires_at: null,
    ...NEVER_PAUSED,
    deleted_at: null,
    version: 1,
    created_at: occurredAt,
    updated_at: occurredAt,
  };
  const told: ToldEndpoint = { plain, sealed: { ...NOTHING_SEALED }, urls: new Set() };
  applySettings(told, data);
  for (const event of later) apply(told, event, stored);
  return told;
}
