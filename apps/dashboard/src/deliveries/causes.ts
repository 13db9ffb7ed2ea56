import { ATTEMPT_ERRORS, type Attempt, type AttemptError } from '#client/rest';
import type { Option } from '../ui/fields.js';

/** Why an attempt did not succeed, for someone who has to fix it. */
export interface Cause {
  title: string;
  advice: string;
}

const NETWORK_CAUSES: Record<Exclude<AttemptError, 'http_status'>, Cause & { short: string }> = {
  timeout: {
    short: 'Timed out',
    title: 'The server took too long to answer',
    advice: 'Answer with a 2xx as soon as the signature is checked, and do the work afterwards.',
  },
  connection_refused: {
    short: 'Refused',
    title: 'The server refused the connection',
    advice: 'Check that it is running, that the port in the URL is right, and that no firewall is in the way.',
  },
  connection_reset: {
    short: 'Cut off',
    title: 'The connection was closed before an answer came',
    advice: 'Look for a crash or restart at that time, or a proxy that drops the request.',
  },
  dns: {
    short: 'DNS error',
    title: 'The host name could not be found',
    advice: 'Check its spelling in the URL, and that it has a public DNS record.',
  },
  tls: {
    short: 'TLS error',
    title: 'A secure connection could not be made',
    advice:
      'The certificate must be in date, match the host name, and come with its whole chain from a public authority, or from the one saved with the endpoint. If the server asks for a client certificate, check that one too.',
  },
  auth: {
    short: 'No token',
    title: 'We could not get an access token',
    advice:
      'The OAuth provider refused or did not answer. Check the endpoint’s token URL, client ID, client secret and scope.',
  },
  blocked_address: {
    short: 'Blocked',
    title: 'Webhooks cannot be sent to this address',
    advice: 'Use an https URL that can be reached from the internet. For a development machine, use a tunnel.',
  },
  invalid_response: {
    short: 'Not HTTP',
    title: 'The answer was not valid HTTP',
    advice: 'Check that the scheme and port in the URL belong to a web server.',
  },
  other: {
    short: 'Error',
    title: 'The request could not be completed',
    advice:
      'The attempt says why. If it names no way out and a retry fails too, give the delivery’s ID to pdfRelay support.',
  },
};

export function errorName(error: AttemptError): string {
  return error === 'http_status' ? 'HTTP error' : NETWORK_CAUSES[error].short;
}

export const ERROR_OPTIONS: Option<AttemptError | ''>[] = [
  { value: '', label: 'Any cause' },
  ...ATTEMPT_ERRORS.map((value) => ({ value, label: errorName(value) })),
];

const ABANDONED: Cause = {
  title: 'The attempt was interrupted on our side',
  advice:
    'It may or may not have arrived, and it does not use up a retry. The webhook-id header tells you if you get it twice.',
};

function adviseOnStatus(code: number): string {
  if (code < 400)
    return 'Redirects are not followed. Save the final address as the URL, minding any trailing slash. The attempt’s response gives its Location.';
  if (code === 401 || code === 403) {
    return 'It may have rejected the signature, or an access token. Check that it uses the current signing secret, and that no login or CSRF check guards the route.';
  }
  if (code === 404 || code === 410)
    return 'Nothing answers at this path. Check the URL, and that the route is deployed.';
  if (code === 405) return 'The route must accept POST requests.';
  if (code === 413) return 'Raise the route’s limit on request bodies to 100 KiB.';
  if (code === 429) return 'It asked for fewer requests. A rate limit on the endpoint spreads them out.';
  if (code < 500) return 'It did not accept the request. Its response or its logs should say why.';
  if (code >= 502 && code <= 504) return 'It, or a proxy in front of it, was down or overloaded. Check that it is up.';
  return 'The handler failed. Look in its logs at the time of the attempt.';
}

/** Null for an attempt that succeeded. */
export function explain({
  outcome,
  error,
  status_code,
  error_message,
}: Pick<Attempt, 'outcome' | 'error' | 'status_code' | 'error_message'>): Cause | null {
  if (outcome === 'succeeded') return null;
  if (outcome === 'abandoned') return ABANDONED;
  return explainFailure(error, status_code, error_message);
}

/** Such as "Slack answered 410 (channel_is_archived). The channel…". Advice for a customer's own server would mislead. */
const PROVIDERS_REASON = /^(\S+ answered \d{3}(?: \(\S+\))?)\. (.+)/;

export function explainFailure(error: AttemptError | null, status_code: number | null, message: string | null): Cause {
  if (error !== 'http_status') return NETWORK_CAUSES[error ?? 'other'];
  if (status_code === null) return NETWORK_CAUSES.other;
  const [, title, advice] = PROVIDERS_REASON.exec(message ?? '') ?? [];
  if (title && advice) return { title, advice };
  return { title: `The server answered with HTTP ${status_code}`, advice: adviseOnStatus(status_code) };
}

/** An attempt's result in a word or two, or null if there is none. */
export function shortResult(statusCode: number | null, error: AttemptError | null): string | null {
  if (error !== null && error !== 'http_status') return NETWORK_CAUSES[error].short;
  return statusCode === null ? null : `HTTP ${statusCode}`;
}
