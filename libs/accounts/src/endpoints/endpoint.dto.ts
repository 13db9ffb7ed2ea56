import {
  BooleanField,
  ChoicesField,
  fromUuid,
  idShape,
  IntegerField,
  MapField,
  NestedField,
  ObjectField,
  PageOf,
  TextField,
  TimeField,
  type Cipher,
} from '#platform';
import { showUrl, type UrlMasking } from '#sender';
import { Auth, NewAuth, NewTls, Tls } from '../credentials/credentials.dto.js';
import { showAuth, showTls, warningsAboutTls } from '../credentials/show-credentials.js';
import { showPause } from '../pause/pause.js';
import { overlapEnd } from '../secrets/secret-columns.js';
import { IMPORTED_SECRET, SECRET_WARNINGS_MEANING, warningsAbout } from '../secrets/secret.dto.js';
import { Warning } from '../warning.dto.js';
import { endpointEtag, openHeaders, openUrl } from './endpoint-rows.js';
import type { EndpointEntity } from './endpoint.entity.js';
import { EVENT_TYPES, type EventType } from './event-types.js';

const EVENT_TYPES_MEANING =
  'The event types it wants. `null` means all, with `batch.item.completed` only where a message opts in.';
const RATE_LIMIT_MEANING = 'The most requests a second to send it; `null` for no limit.';
const ORDERED_MEANING = 'Whether it gets its deliveries one at a time, in the order in which they were recorded.';

export class Endpoint {
  @TextField('Its id.', idShape('ep'))
  id!: string;

  @TextField(
    'Where requests go, with any password masked. For auditors and support, so are the user name and query values.',
  )
  url!: string;

  @ChoicesField(EVENT_TYPES_MEANING, EVENT_TYPES, { nullable: true })
  event_types!: EventType[] | null;

  @BooleanField('Whether it gets deliveries.')
  enabled!: boolean;

  @TextField('Why the service disabled it; `null` if it is enabled or was disabled by a call.', { nullable: true })
  disabled_reason!: string | null;

  @BooleanField('Whether it has a pause of its own. Its deliveries also wait while its account is paused.')
  paused!: boolean;

  @TimeField('When its pause ends by itself.', { nullable: true })
  paused_until!: Date | null;

  @TextField('A note on what it is for.', { nullable: true })
  description!: string | null;

  @IntegerField(RATE_LIMIT_MEANING, { nullable: true })
  rate_limit!: number | null;

  @NestedField('The names of its extra request headers. Their values are never shown.', [String])
  headers!: string[];

  @NestedField('Its client certificate and its own authority, if it has either.', Tls, { nullable: true })
  tls!: Tls | null;

  @NestedField('Its OAuth client, without the secret.', Auth, { nullable: true })
  auth!: Auth | null;

  @BooleanField(ORDERED_MEANING)
  ordered!: boolean;

  @BooleanField("Whether a secret of its own signs its requests, in place of the account's.")
  has_secret!: boolean;

  @TimeField("When the overlap of its own secret's rotation ends, while one is in force.", { nullable: true })
  previous_secret_expires_at!: Date | null;

  @TimeField('When it was created.')
  created_at!: Date;

  @TimeField('When it last changed.')
  updated_at!: Date;

  @TextField('Its `ETag`, quotes included, to send as `If-Match`. It is here so that a list can give it too.')
  etag!: string;
}

export class SavedEndpoint extends Endpoint {
  @NestedField(`${SECRET_WARNINGS_MEANING} Also if \`tls\` has expired, or the URL is http.`, [Warning], {
    optional: true,
  })
  warnings?: Warning[];
}

export class EndpointPage extends PageOf(Endpoint) {}

class EndpointOptions {
  @ChoicesField(EVENT_TYPES_MEANING, EVENT_TYPES, { optional: true, nullable: true })
  event_types?: EventType[] | null;

  @BooleanField('Disabling an endpoint cancels what is still due to it.', { optional: true })
  enabled?: boolean;

  @TextField('A note on what it is for.', { optional: true, nullable: true, maxLength: 1000 })
  description?: string | null;

  @IntegerField(RATE_LIMIT_MEANING, { optional: true, nullable: true, minimum: 1, maximum: 100_000 })
  rate_limit?: number | null;

  @MapField('Extra request headers, by name. They replace all those saved before.', {
    optional: true,
    nullable: true,
    of: 'string',
  })
  headers?: Record<string, unknown> | null;

  @ObjectField('For mutual TLS, or a private authority. It replaces all of what was saved before.', NewTls, {
    optional: true,
    nullable: true,
  })
  tls?: NewTls | null;

  @ObjectField('An OAuth client, whose token each request carries. It replaces the one saved before.', NewAuth, {
    optional: true,
    nullable: true,
  })
  auth?: NewAuth | null;

  @BooleanField(ORDERED_MEANING, { optional: true })
  ordered?: boolean;

  @TextField("A secret of its own, which signs at once, with no overlap. `null` goes back to the account's.", {
    ...IMPORTED_SECRET,
    nullable: true,
  })
  secret?: string | null;
}

export class NewEndpoint extends EndpointOptions {
  @TextField('Where to send requests. `user:password@` becomes Basic authentication.')
  url!: string;
}

export class EndpointChanges extends EndpointOptions {
  @TextField(
    'Where to send requests, retries included. A masked password is kept, unless the origin or user changes. ' +
      'A move to another origin must give or clear its client certificate and `auth`, and from a dashboard link its ' +
      '`headers` too.',
    { optional: true },
  )
  url?: string;
}

export function showEndpoint(endpoint: EndpointEntity, cipher: Cipher, masking: UrlMasking, now: Date): Endpoint {
  return {
    id: fromUuid('ep', endpoint.uuid),
    url: showUrl(openUrl(endpoint, cipher), masking),
    event_types: endpoint.eventTypes,
    enabled: endpoint.enabled,
    disabled_reason: endpoint.disabledReason,
    ...showPause(endpoint, now),
    description: endpoint.description,
    rate_limit: endpoint.rateLimit,
    headers: Object.keys(openHeaders(endpoint, cipher) ?? {}),
    tls: showTls(endpoint, cipher),
    auth: showAuth(endpoint, cipher, masking),
    ordered: endpoint.ordered,
    has_secret: endpoint.sealedSecret !== null,
    previous_secret_expires_at: overlapEnd(endpoint, now),
    created_at: endpoint.createdAt,
    updated_at: endpoint.updatedAt,
    etag: endpointEtag(endpoint),
  };
}

/** Adds the warnings about what this call gave. */
export function withWarnings(shown: Endpoint, { secret, tls }: EndpointChanges, now: Date): SavedEndpoint {
  const aboutTls = tls && shown.tls ? warningsAboutTls(shown.url, shown.tls, now) : [];
  const warnings = [...(warningsAbout(secret ?? undefined) ?? []), ...aboutTls];
  return warnings.length > 0 ? { ...shown, warnings } : shown;
}
