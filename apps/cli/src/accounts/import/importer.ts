import {
  ApiError,
  describeFieldErrors,
  type Account,
  type Client,
  type Endpoint,
  type NewEndpoint,
} from '#client/rest';
import { AddressPolicy, parseWebhookUrl, secretWarning } from '#sender';
import type { Place } from '../../json-input/split-json.js';
import { UNUSUAL_SECRET } from '../../print-secret.js';
import { eventTypesKey, hasHiddenSettings, matchEndpoints, MOST_ENDPOINTS, visiblyDiffers } from './match-endpoints.js';
import type { WantedAccount, WantedEndpoint } from './read-accounts.js';
import type { Change, ImportReport } from './report.js';

const PUBLIC_HTTPS = new AddressPolicy({ allowedNetworks: [], allowHttp: false });

const PADDED_SECRET = 'secret: begins or ends with a space, which is kept as part of it';

/**
 * Brings one account in line with the file. It compares with the server before each write and keeps no record of its
 * own, so a run that was cut short anywhere is finished by running it again.
 */
export class Importer {
  constructor(
    private readonly client: Client,
    private readonly report: ImportReport,
    private readonly options: { dryRun?: true; replaceSecrets?: true },
  ) {}

  async import(wanted: WantedAccount): Promise<void> {
    const { id, secret } = wanted;
    const refuseAll = (reason: string): void => wanted.places.forEach((place) => this.report.refuse(place, id, reason));
    let isNew: boolean;
    try {
      const saved = await this.#find(id);
      if (saved?.closed_at) return refuseAll('the account is closed');
      const change = saved ? await this.#update(wanted, saved) : await this.#create(wanted);
      if (change === 'other_secret') {
        return refuseAll('the account already has another secret; --replace-secrets switches to the one in the file');
      }
      isNew = change === 'created';
      this.report.accounts[change]++;
      if (secret && secretWarning(secret.value)) this.report.warn(secret.place, id, UNUSUAL_SECRET);
      if (secret && secret.value !== secret.value.trim()) this.report.warn(secret.place, id, PADDED_SECRET);
    } catch (error) {
      return refuseAll(refusalOf(error, ''));
    }
    if (wanted.endpoints.length > 0) await this.#importEndpoints(wanted, isNew);
  }

  async #find(id: string): Promise<Account | null> {
    try {
      return await this.client.getAccount(id);
    } catch (error) {
      if (error instanceof ApiError && error.status === 404) return null;
      throw error;
    }
  }

  async #create(wanted: WantedAccount): Promise<Change | 'other_secret'> {
    const { id, name, secret, publicKeySignatures } = wanted;
    const fields = { name: name?.value, secret: secret?.value, public_key_signatures: publicKeySignatures };
    try {
      if (!this.options.dryRun) await this.client.createAccount(id, fields);
    } catch (error) {
      // A message has created it meanwhile.
      if (!(error instanceof ApiError && error.status === 412)) throw error;
      return this.#update(wanted, await this.client.getAccount(id));
    }
    if (!secret) this.report.secrets.generated++;
    return 'created';
  }

  async #update(
    { id, name, secret, publicKeySignatures }: WantedAccount,
    saved: Account,
  ): Promise<Change | 'other_secret'> {
    const { dryRun, replaceSecrets } = this.options;
    const replaces = secret !== undefined && !(await this.#hasSecret(id, secret.value));
    if (replaces && !replaceSecrets) return 'other_secret';
    if (replaces && !dryRun) await this.client.rotateSecret(id, { secret: secret.value, overlap_seconds: 0 });
    if (replaces) this.report.secrets.replaced++;

    const renames = name !== undefined && name.value !== saved.name;
    const differs = renames || (publicKeySignatures ?? saved.public_key_signatures) !== saved.public_key_signatures;
    if (differs && !dryRun)
      await this.client.putAccount(id, { name: name?.value, public_key_signatures: publicKeySignatures });
    return replaces || differs ? 'updated' : 'unchanged';
  }

  /** For an account that exists, this PUT only compares. Reading the secret instead would add an event to history. */
  async #hasSecret(id: string, secret: string): Promise<boolean> {
    try {
      await this.client.putAccount(id, { secret });
      return true;
    } catch (error) {
      if (error instanceof ApiError && error.status === 409) return false;
      throw error;
    }
  }

  async #importEndpoints({ id, endpoints }: WantedAccount, accountIsNew: boolean): Promise<void> {
    const saved = accountIsNew ? [] : (await this.client.listEndpoints(id)).data;
    const matches = matchEndpoints(
      endpoints.map(({ settings }) => settings),
      saved,
    );
    let room = MOST_ENDPOINTS - saved.length;
    for (const [index, endpoint] of endpoints.entries()) {
      const { place, field } = endpoint;
      const match = matches[index];
      const { secret } = endpoint.settings;
      if (secret && secretWarning(secret)) this.report.warn(place, id, `${field}.${UNUSUAL_SECRET}`);
      try {
        if (match) await this.#importEndpoint(id, endpoint, match);
        else if (room === 0) this.report.refuse(place, id, `${field}: the account has its ${MOST_ENDPOINTS} endpoints`);
        else {
          await this.#createEndpoint(id, endpoint);
          this.report.endpoints.created++;
          room--;
        }
      } catch (error) {
        this.report.refuse(place, id, refusalOf(error, field));
      }
    }
  }

  async #createEndpoint(id: string, { place, field, settings }: WantedEndpoint): Promise<void> {
    if (!this.options.dryRun) await this.client.createEndpoint(id, settings);
    else if (!parseWebhookUrl(settings.url, PUBLIC_HTTPS).ok) this.#warnOfAddress(place, id, field);
  }

  #warnOfAddress(place: Place, id: string, field: string): void {
    const rule = 'so the server takes it only if ALLOWED_NETWORKS or ALLOW_HTTP permits';
    this.report.warn(place, id, `${field}.url: is not https to a public address, ${rule}`);
  }

  async #importEndpoint(id: string, { place, field, settings }: WantedEndpoint, saved: Endpoint): Promise<void> {
    const hasIt = async (): Promise<boolean> =>
      saved.has_secret && (await this.client.getEndpointSecret(id, saved.id)).secret === settings.secret;
    const replaces = settings.secret !== undefined && !(await hasIt());
    if (replaces && !this.options.replaceSecrets) {
      const reason = 'the endpoint signs with another secret; --replace-secrets switches to the one in the file';
      return this.report.refuse(place, id, `${field}: ${reason}`);
    }
    const changes = { ...settings, secret: replaces ? settings.secret : undefined };
    this.report.endpoints[await this.#updateEndpoint(id, changes, saved)]++;
    if (replaces) this.report.secrets.replaced++;
  }

  async #updateEndpoint(id: string, settings: NewEndpoint, saved: Endpoint): Promise<Change> {
    const differs = settings.secret !== undefined || visiblyDiffers(settings, saved);
    if (this.options.dryRun || !(differs || hasHiddenSettings(settings))) return differs ? 'updated' : 'unchanged';
    // The server would take the same types in another order for a change.
    const event_types = eventTypesKey(settings) === eventTypesKey(saved) ? undefined : settings.event_types;
    const { etag } = await this.client.updateEndpoint(id, saved.id, { ...settings, event_types });
    return etag === saved.etag ? 'unchanged' : 'updated';
  }
}

/** Why the server refused this one line. Any other error concerns the whole import, and is thrown on. */
function refusalOf(error: unknown, field: string): string {
  if (!(error instanceof ApiError && [400, 404, 409, 413].includes(error.status))) throw error;
  if (field === '') return error.message;
  if (error.errors.length === 0) return `${field}: ${error.message}`;
  return describeFieldErrors(error.errors.map((each) => ({ ...each, field: `${field}.${each.field}` })));
}
