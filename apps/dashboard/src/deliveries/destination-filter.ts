import type { DeliveryQuery, Endpoint } from '#client/rest';
import { shortUrl } from '../text/format.js';
import type { Option } from '../ui/fields.js';

/** The value of the address's `endpoint` filter for deliveries that went to a job's own `webhook_url`. */
export const JOB_URLS = 'none';

export const JOB_URLS_LABEL = 'URLs that came with a job';

export function destinationQuery(chosen: string | undefined): Pick<DeliveryQuery, 'endpoint_id' | 'destination'> {
  return chosen === JOB_URLS ? { destination: 'webhook_url' } : { endpoint_id: chosen };
}

/** The chosen endpoint is always among them, also when it has been deleted. */
export function destinationOptions(endpoints: Endpoint[] | undefined, chosen: string | undefined): Option<string>[] {
  const options = [
    { value: '', label: 'All destinations' },
    ...(endpoints ?? []).map(({ id, url }) => ({ value: id, label: shortUrl(url) })),
    { value: JOB_URLS, label: JOB_URLS_LABEL },
  ];
  if (chosen === undefined || options.some(({ value }) => value === chosen)) return options;
  return [...options, { value: chosen, label: endpoints ? 'A deleted endpoint' : 'One endpoint' }];
}
