import { isDeepStrictEqual } from 'node:util';
import { fromUuid, isId, toUuid } from '#platform';
import { describeUrl } from '#sender';
import type { EndpointEntity } from '../endpoints/endpoint.entity.js';
import {
  blankEndpoint,
  evolveEndpoint,
  type EndpointState,
  type EndpointValues,
} from '../endpoints/evolve-endpoint.js';
import type { EndpointEvent } from '../events.js';
import { EACH_OPTION, mapOptions } from '../options/options.js';
import { A_SECRET, foldedDifferences, sealedDifference, SECRET_SUMMARIES, type Summarise } from './compare-folded.js';
import type { SettingsTable } from './settings-table.js';

/** `urls` are its rows in `endpoint_urls`: each sealed URL in hex, by its digest. */
type Row = EndpointEntity & { urls: Record<string, string> | null };

const urlDigest: Summarise = (href) => describeUrl(href).sha256;
const SUMMARIES: Record<string, Summarise> = { ...SECRET_SUMMARIES, url: urlDigest };
for (const [name, { sealed, history }] of EACH_OPTION) {
  if (sealed) SUMMARIES[name] = (json) => history?.keep(JSON.parse(json));
}

/**
 * What stands in for the values that an event may not hold: its summary of a sealed one. One that is stored in the
 * clear stands for itself if the event's summary fits it.
 */
function standIns({ data }: EndpointEvent, stored: Row): EndpointValues {
  const told: Record<string, unknown> = { ...data };
  const options = mapOptions(({ sealed, history }, name) => {
    const summary = history && told[history.field];
    if (!sealed)
      return summary === undefined || isDeepStrictEqual(summary, history?.keep(stored[name])) ? stored[name] : summary;
    return isDeepStrictEqual(summary, history?.keep(null)) ? null : summary;
  });
  return { ...options, url: told.url_sha256, secret: A_SECRET, previous_secret: A_SECRET };
}

export const endpointsTable: SettingsTable<Row, EndpointEvent> = {
  table: 'endpoints',
  columns: `*, (
    SELECT json_object_agg(u.url_sha256, encode(u.url, 'hex')) FROM endpoint_urls AS u WHERE u.endpoint_id = endpoints.id
  ) AS urls`,
  firstEvents: ['EndpointCreated'],
  streamOf: (id) => fromUuid('ep', id),
  idOf: (stream) => (isId('ep', stream) ? toUuid(stream) : null),

  differences(events, stored, { cipher }) {
    if (!stored) return ['is missing'];
    let folded: EndpointState = blankEndpoint(stored.id, events[0].accountId, events[0].occurredAt);
    // These are what an attempt shows as the URL that it went to.
    const toldUrls = new Set<string>();
    for (const event of events) {
      folded = evolveEndpoint(folded, event, standIns(event, stored));
      if (event.type === 'EndpointUrlsErased') toldUrls.clear();
      else toldUrls.add(folded.url_sha256);
    }
    // The sweep clears this with no event.
    if (!folded.enabled) folded.draining_since = stored.draining_since;

    const pastUrls = [...new Set([...toldUrls, ...Object.keys(stored.urls ?? {})])].flatMap((digest) => {
      const hex = stored.urls?.[digest];
      const told = toldUrls.has(digest) ? digest : null;
      return sealedDifference(
        `URL ${digest} in endpoint_urls`,
        told,
        hex !== undefined && Buffer.from(hex, 'hex'),
        urlDigest,
        cipher,
      );
    });
    return [...foldedDifferences(folded, stored, events, SUMMARIES, cipher), ...pastUrls];
  },
};
