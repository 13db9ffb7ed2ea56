import {
  BooleanField,
  fromUuid,
  idShape,
  NestedField,
  NULLABLE,
  OPTIONAL,
  PageOf,
  TextField,
  TimeField,
  type Cipher,
} from '#platform';
import { showUrl, type UrlMasking } from '#sender';
import { warningsAboutTls } from '../credentials/show-credentials.js';
import { classWithOptions, mapOptions, type GivenOptions, type ShownOptions } from '../options/options.js';
import { openOptions } from '../options/stored-options.js';
import { showPause } from '../pause/pause.js';
import { overlapEnd } from '../secrets/secret-columns.js';
import { IMPORTED_SECRET, SECRET_WARNINGS_MEANING, warningsAbout } from '../secrets/secret.dto.js';
import { Warning } from '../warning.dto.js';
import { endpointEtag, openUrl } from './endpoint-rows.js';
import type { EndpointEntity } from './endpoint.entity.js';

export class Endpoint extends classWithOptions<ShownOptions>(({ shown }) => shown) {
  @TextField('Its id.', idShape('ep'))
  id!: string;

  @TextField('Where requests go, with any password masked. Auditors, support and read-only links see only its origin.')
  url!: string;

  @BooleanField('Whether it gets deliveries.')
  enabled!: boolean;

  @TextField('Why the service disabled it; `null` if it is enabled or was disabled by a call.', NULLABLE)
  disabled_reason!: string | null;

  @BooleanField('Whether it has a pause of its own. Its deliveries also wait while its account is paused.')
  paused!: boolean;

  @TimeField('When its pause ends by itself.', NULLABLE)
  paused_until!: Date | null;

  @BooleanField("Whether a secret of its own signs its requests, in place of the account's.")
  has_secret!: boolean;

  @TimeField("When the overlap of its own secret's rotation ends, while one is in force.", NULLABLE)
  previous_secret_expires_at!: Date | null;

  @TimeField('When it was created.')
  created_at!: Date;

  @TimeField('When it last changed.')
  updated_at!: Date;

  @TextField('Its `ETag`, quotes included, to send as `If-Match`. It is here so that a list can give it too.')
  etag!: string;
}

export class SavedEndpoint extends Endpoint {
  @NestedField(`${SECRET_WARNINGS_MEANING} Also if \`tls\` has expired, or the URL is http.`, [Warning], OPTIONAL)
  warnings?: Warning[];
}

export class EndpointPage extends PageOf(Endpoint) {}

class EndpointOptions extends classWithOptions<GivenOptions>(({ given }) => given) {
  @BooleanField('Disabling an endpoint cancels what is still due to it.', OPTIONAL)
  enabled?: boolean;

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
      'A move to another origin must give or clear its `headers`, client certificate, `auth` and `aws`.',
    OPTIONAL,
  )
  url?: string;
}

export function showEndpoint(endpoint: EndpointEntity, cipher: Cipher, masking: UrlMasking, now: Date): Endpoint {
  const saved = openOptions(endpoint, cipher);
  return {
    id: fromUuid('ep', endpoint.id),
    url: showUrl(openUrl(endpoint, cipher), masking),
    ...mapOptions<ShownOptions>((option, name) => option.show(saved[name], masking)),
    enabled: endpoint.enabled,
    disabled_reason: endpoint.disabled_reason,
    ...showPause(endpoint, now),
    has_secret: endpoint.secret !== null,
    previous_secret_expires_at: overlapEnd(endpoint, now),
    created_at: endpoint.created_at,
    updated_at: endpoint.updated_at,
    etag: endpointEtag(endpoint),
  };
}

/** Adds the warnings about what this call gave. */
export function withWarnings(shown: Endpoint, { secret, tls }: EndpointChanges, now: Date): SavedEndpoint {
  const aboutTls = tls && shown.tls ? warningsAboutTls(shown.url, shown.tls, now) : [];
  const warnings = [...(warningsAbout(secret ?? undefined) ?? []), ...aboutTls];
  return warnings.length > 0 ? { ...shown, warnings } : shown;
}
