import { invalidField, InvalidInputError } from '#platform';
import { checkKind, type AwsCredentials, type DestinationType } from '#sender';
import { filterProblem, type Filter } from '../filters/check-filter.js';
import type { Saved } from './option.js';

// The options that choose and reshape messages, which a preview reads as saving does.

export function readFilter(filter: Filter | null): Filter | null {
  const message = filter && filterProblem(filter);
  if (message) throw invalidField('filter', message);
  return filter && Object.keys(filter).length > 0 ? filter : null;
}

export interface Shaping {
  filter: Filter | null;
  type: DestinationType;
  template: unknown;
}

export function readShaping({ filter = null, type = 'webhook', template = null }: Partial<Shaping>): Shaping {
  const errors = checkKind({ type, template, aws: null, url: null });
  if (errors.length > 0) throw new InvalidInputError(errors);
  return { filter: readFilter(filter), type, template };
}

/** Refuses a URL, template or access key that does not suit the endpoint's kind. One that does not decrypt is undefined. */
export function checkSuitsKind(
  url: string,
  type: DestinationType,
  template: unknown,
  aws: Saved<AwsCredentials>,
): void {
  const signs = type === 'sqs' || type === 's3';
  const message = signs ? `is required with the type ${type}` : 'is only for the types sqs and s3: clear it with null';
  const errors =
    signs === (aws === null)
      ? [{ field: 'aws', message }]
      : checkKind({ type, template: template ?? null, aws: aws ?? null, url });
  if (errors.length > 0) throw new InvalidInputError(errors);
}
