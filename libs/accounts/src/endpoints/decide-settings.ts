import { InvalidInputError, type Cipher, type FieldError } from '#platform';
import {
  describeUrl,
  hasUnescapedPassword,
  parseWebhookUrl,
  restoreMaskedPassword,
  type AddressPolicy,
  type ParsedUrl,
  type WebhookUrl,
} from '#sender';
import { checkCredentials } from '../credentials/check-credentials.js';
import type { EndpointUpdate } from '../events.js';
import { mapOptions, type OpenOptions } from '../options/options.js';
import { checkSuitsKind } from '../options/shaping.js';
import { changesOfOptions, INITIAL_OPTIONS, openOptions } from '../options/stored-options.js';
import { openUrl } from './endpoint-rows.js';
import type { EndpointChanges } from './endpoint.dto.js';
import type { EndpointEntity } from './endpoint.entity.js';

const UNESCAPED_PASSWORD =
  'seems to have a #, /, ? or \\ in its password, which would make the user name the host: write them as %23, %2F, ' +
  '%3F and %5C. If the @ belongs to the path or query, write it as %40';

export interface SettingsChange {
  /** What history may keep. Empty if nothing changes. */
  data: EndpointUpdate;
  /** What the columns get that history may not keep. */
  values: Partial<EndpointEntity>;
  url: WebhookUrl;
}

/** What a call changes in an endpoint's URL, secret and options. `endpoint` is null for a new one. */
export function decideSettings(
  endpoint: EndpointEntity | null,
  given: EndpointChanges,
  policy: AddressPolicy,
  cipher: Cipher,
): SettingsChange {
  const savedHref = endpoint ? openUrl(endpoint, cipher) : undefined;
  const saved = openOptions(endpoint ?? INITIAL_OPTIONS, cipher);
  const parsed = readUrl(given.url, savedHref, policy);
  const errors: FieldError[] = parsed.ok ? [] : [{ field: 'url', message: parsed.reason }];
  const next = mapOptions<OpenOptions>((option, name) => {
    try {
      return given[name] === undefined ? saved[name] : option.read(given[name], saved[name], policy);
    } catch (error) {
      if (!(error instanceof InvalidInputError)) throw error;
      errors.push(...error.errors);
      return undefined;
    }
  });
  if (!parsed.ok || errors.length > 0) throw new InvalidInputError(errors);
  const { url } = parsed;
  checkCredentials({ ...saved, url: new URL(savedHref ?? url.href) }, given, { ...next, url: new URL(url.href) });
  checkSuitsKind(url.href, next.type ?? 'webhook', next.template, next.aws);
  // Messages that are sent side by side would enter a FIFO queue in any order.
  if (!endpoint && next.type === 'sqs' && url.href.endsWith('.fifo')) next.ordered = given.ordered ?? true;

  const change: SettingsChange = { ...changesOfOptions(saved, next, cipher), url };
  if (url.href !== savedHref) {
    Object.assign(change.data, { origin: url.origin, url_sha256: url.sha256 });
    change.values.url = cipher.seal(url.href);
  }
  const { secret } = given;
  if (secret !== undefined && secret !== (endpoint?.secret ? cipher.tryOpen(endpoint.secret)?.toString() : null)) {
    change.data.has_secret = secret !== null;
    change.values.secret = secret === null ? null : cipher.seal(secret);
  }
  return change;
}

/** An unescaped password can only be guessed at, so a URL that is already in use may be saved again as it is. */
function readUrl(given: string | undefined, savedHref: string | undefined, policy: AddressPolicy): ParsedUrl {
  if (given === undefined) return { ok: true, url: describeUrl(savedHref ?? '') };
  const text = savedHref === undefined ? given : restoreMaskedPassword(given, savedHref);
  const parsed = parseWebhookUrl(text, policy);
  const unchanged = parsed.ok && parsed.url.href === savedHref;
  return !unchanged && hasUnescapedPassword(text) ? { ok: false, reason: UNESCAPED_PASSWORD } : parsed;
}
