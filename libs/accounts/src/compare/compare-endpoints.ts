import { difference } from '#event-store';
import { fromUuid, isId, toUuid, type Cipher } from '#platform';
import { describeUrl, type ClientTls, type OAuthClient } from '#sender';
import { authFacts, tlsFacts } from '../credentials/stored-credentials.js';
import type { EndpointEvent } from '../events.js';
import { A_SECRET, sealedDifference, sealedDifferences, type Summaries } from './compare-sealed.js';
import {
  authSummary,
  foldEndpoint,
  headersSummary,
  tlsSummary,
  type PlainColumns,
  type SealedColumn,
} from './fold-endpoint.js';
import { unexpected, type SettingsTable } from './settings-table.js';

interface Row extends PlainColumns, Record<SealedColumn, Buffer | null> {
  id: string;
  description: string | null;
  draining_since: Date | null;
  /** Its rows in `endpoint_urls`: each sealed URL in hex, by its digest. */
  urls: Record<string, string> | null;
}

const COLUMNS = `
  id, account_id, origin, url_sha256, event_types::text, enabled, disabled_reason, rate_limit, ordered, description,
  url, headers, tls, auth, secret, previous_secret, previous_expires_at, paused, paused_until, resumed_at,
  draining_since, deleted_at, version, created_at, updated_at,
  (SELECT json_object_agg(u.url_sha256, encode(u.url, 'hex')) FROM endpoint_urls AS u WHERE u.endpoint_id = endpoints.id) AS urls`;

const SUMMARIES: Summaries<SealedColumn> = {
  url: (href) => describeUrl(href).sha256,
  headers: (json) => headersSummary(Object.keys(JSON.parse(json) as object)),
  tls: (json) => tlsSummary(tlsFacts(JSON.parse(json) as ClientTls)),
  auth: (json) => authSummary(authFacts(JSON.parse(json) as OAuthClient)),
  secret: () => A_SECRET,
  previous_secret: () => A_SECRET,
};

/** These are what an attempt shows as the URL that it went to. */
function pastUrlDifferences(told: ReadonlySet<string>, { urls }: Row, cipher: Cipher | null): string[] {
  const stored = new Map(Object.entries(urls ?? {}).map(([digest, hex]) => [digest, Buffer.from(hex, 'hex')]));
  return [...new Set([...told, ...stored.keys()])].flatMap((digest) => {
    const what = `URL ${digest} in endpoint_urls`;
    return sealedDifference(what, told.has(digest) ? digest : null, stored.get(digest) ?? null, SUMMARIES.url, cipher);
  });
}

export const endpointsTable: SettingsTable<Row, EndpointEvent> = {
  table: 'endpoints',
  columns: COLUMNS,
  firstEvents: ['EndpointCreated'],
  streamOf: (id) => fromUuid('ep', id),
  idOf: (stream) => (isId('ep', stream) ? toUuid(stream) : null),

  differences([created, ...later], stored, { cipher }) {
    if (created.type !== 'EndpointCreated') throw unexpected(created);
    if (!stored) return ['is missing'];
    const { plain, sealed, urls } = foldEndpoint(created, later, stored);
    const expected: Partial<Row> = {
      ...plain,
      // Events tell these two only when they must be empty.
      ...(plain.enabled && { draining_since: null }),
      ...(plain.deleted_at && { description: null }),
    };
    return [
      difference(expected, stored) ?? [],
      sealedDifferences(SUMMARIES, sealed, stored, cipher),
      pastUrlDifferences(urls, stored, cipher),
    ].flat();
  },
};
