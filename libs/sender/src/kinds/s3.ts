import { hash } from 'node:crypto';
import { percentDecode } from '../basic-credentials.js';
import { AWS_REASONS, awsErrorCode, checkAwsUrl } from './aws/aws-rules.js';
import type { Header, Kind } from './kind.js';
import { refusal } from './refusal.js';

const OTHER_REGION = "The bucket is in another region. Put the bucket's own in the URL and in aws.region.";
const REASONS = {
  ...AWS_REASONS,
  NoSuchBucket: 'The bucket does not exist. Check the URL.',
  InvalidBucketName: "The URL does not name a bucket. Give the bucket's URL.",
  AccessDenied: 'This key may not write there. Allow it s3:PutObject under the prefix.',
  AuthorizationHeaderMalformed: OTHER_REGION,
  IllegalLocationConstraintException: OTHER_REGION,
  PermanentRedirect: OTHER_REGION,
  TemporaryRedirect: OTHER_REGION,
  KeyTooLongError: 'The prefix is too long. Shorten it.',
  SlowDown: 'The bucket gets too many requests. Give the endpoint a rate limit.',
};

/** A host of AWS's with no bucket in front, so that the path must name one. */
const BARE_HOST = /^s3(?:\.dualstack)?(?:[.-][a-z]{2}(?:-[a-z]+)+-\d+)?\.amazonaws\.com(?:\.cn)?$/;

/** S3 checks the signature against the path in this one spelling, whichever was sent. */
function canonical(pathname: string): string {
  const bytes = percentDecode(pathname).toString('latin1');
  return bytes.replace(/[^\w.~/-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}

/** `PutObject`, with our headers as the object's metadata. */
export const s3: Kind = {
  awsService: 's3',
  request: ({ firstDedupKey, headers, body }, { pathname }) => ({
    method: 'PUT',
    path: `${canonical(pathname).replace(/\/$/, '')}/${firstDedupKey}.json`,
    contentType: 'application/json',
    headers: [
      // A bucket with Object Lock takes nothing without it.
      ['Content-MD5', hash('md5', body, 'base64')],
      ...headers.map(([name, value]): Header => [`x-amz-meta-${name.toLowerCase()}`, value]),
    ],
    body,
  }),
  failure(statusCode, body) {
    if (statusCode >= 300) return refusal('S3', statusCode, awsErrorCode(body), REASONS);
    if (body.trim() === '') return null;
    // S3's answer to a stored object has no body. A web page, such as a store's console, answers 200 to anything.
    const message = `The answer was ${statusCode}, but not that of S3. Check that the URL is that of a bucket.`;
    return { error: 'other', message };
  },
  check(url, aws) {
    const expected = 'must name a bucket, as in https://my-bucket.s3.eu-west-1.amazonaws.com/pdfs/';
    return checkAwsUrl(url, aws, BARE_HOST.test(url.hostname) && url.pathname === '/' ? expected : null);
  },
};
