import { InvalidInputError } from '#platform/pure';
import type { AwsCredentials } from '#sender';
import type { Saved } from '../options/option.js';
import type { NewAws } from './credentials.dto.js';

/** Drops the spaces and line breaks that pasting adds. The saved secret is kept only for the key that it belongs to. */
export function readAws(aws: NewAws, saved: Saved<AwsCredentials>): AwsCredentials {
  const region = word('region', aws.region.toLowerCase(), /^[a-z0-9-]+$/, 'must be a region, such as eu-west-1');
  const accessKeyId = word('access_key_id', aws.access_key_id, /^[\w.@+-]+$/, 'must be the id of an access key');
  const secret = aws.secret_access_key ?? (saved?.accessKeyId === accessKeyId ? saved.secretAccessKey : '');
  return {
    region,
    accessKeyId,
    secretAccessKey: word('secret_access_key', secret, /^[ -~]+$/, 'must be one line of ASCII'),
  };
}

function word(field: keyof NewAws, pasted: string, shape: RegExp, rule: string): string {
  const text = pasted.trim();
  if (shape.test(text)) return text;
  throw new InvalidInputError([{ field: `aws.${field}`, message: text === '' ? 'is required' : rule }]);
}
