import type { FieldError } from '#platform/pure';
import type { AwsCredentials } from '../kind.js';

const UNKNOWN_KEY = 'The access key id is unknown or inactive. Check aws.access_key_id.';
const WRONG_SIGNATURE = 'The signature does not match. Check aws.secret_access_key and aws.region.';
const CLOCK = "The sender's clock is wrong. Tell whoever runs this service.";

/** The error codes that AWS's services share. */
export const AWS_REASONS = {
  InvalidAccessKeyId: UNKNOWN_KEY,
  InvalidClientTokenId: UNKNOWN_KEY,
  UnrecognizedClientException: UNKNOWN_KEY,
  SignatureDoesNotMatch: WRONG_SIGNATURE,
  InvalidSignatureException: WRONG_SIGNATURE,
  RequestTimeTooSkewed: CLOCK,
  RequestExpired: CLOCK,
};

/** The error code of an answer in either of AWS's forms, JSON and XML. */
export function awsErrorCode(body: string): string | undefined {
  return (/"__type"\s*:\s*"(?:[^"#]*#)?([^"]*)"/.exec(body) ?? /<Code>([^<]*)<\/Code>/.exec(body))?.[1];
}

/** `shapeProblem` is what the service itself finds wrong with the URL. */
export function checkAwsUrl(url: URL, aws: AwsCredentials | null, shapeProblem: string | null): FieldError[] {
  let message = shapeProblem;
  if (url.search !== '') message = 'must have no query';
  if (/(?:^|\.)console\.aws\.amazon\.com$/.test(url.hostname)) message = "is a page of AWS's console, not of its API";
  if (message !== null) return [{ field: 'url', message }];

  const region = /[.-]([a-z]{2}(?:-gov)?-[a-z]+-\d+)\.(?:vpce\.)?amazonaws\.com(?:\.cn)?$/.exec(url.hostname)?.[1];
  if (aws === null || region === undefined || region === aws.region) return [];
  return [{ field: 'aws.region', message: `must be ${region}, the region in the URL` }];
}
