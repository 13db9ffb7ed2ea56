import type { AttemptResult } from '../attempt-result.js';
import { REDIRECT_ADVICE } from '../failure.js';
import { hideSecrets } from '../response/hide-secrets.js';
import type { TokenRequest } from './token-request.js';

const FITS_IN_A_HEADER = /^[\x21-\x7e]+$/;
/** The form of OAuth's error codes. Free text from a provider may quote anything, and history is kept for ever. */
const ERROR_CODE = /^(?=.{1,40}$)[a-z]+(?:_[a-z]+)*$/;

const ADVICE = new Map([
  ['invalid_client', 'Check the client id, the client secret and the method.'],
  ['invalid_scope', 'Check the scope.'],
  ['invalid_target', 'Check the resource and the audience.'],
  ['unauthorized_client', 'Allow this client the client_credentials grant.'],
  ['unsupported_grant_type', 'Enable the client_credentials grant.'],
]);

const RAW_BASIC_ADVICE =
  ' The id or the secret has characters that the method basic escapes. If the provider does not undo that, use basic_raw.';

export type TokenAnswer =
  | { ok: true; token: string; keepMs: number }
  /** `cause` leaves out the advice in `failure`, which is about an endpoint's settings. */
  | { ok: false; failure: AttemptResult; cause: string };

/** Makes of a token request's result either the token, or the result of the attempts that needed it. */
export function readTokenAnswer(
  result: AttemptResult,
  { secrets, mayNeedRawBasic, keepMs }: TokenRequest,
): TokenAnswer {
  const { statusCode, responseBody } = result;
  if (statusCode === null) return { ok: false, failure: unanswered(result), cause: causeIn(result.errorMessage) };

  const fields = jsonFields(responseBody);
  const token = fields.get('access_token');
  if (statusCode < 300 && typeof token === 'string' && FITS_IN_A_HEADER.test(token)) {
    const seconds = Number(fields.get('expires_in') ?? NaN);
    return { ok: true, token, keepMs: keepMs(Number.isNaN(seconds) ? null : seconds * 1000) };
  }

  const error = fields.get('error');
  const isCode = typeof error === 'string' && ERROR_CODE.test(error);
  const code = isCode && (ADVICE.has(error) || !secrets.some((secret) => error.includes(secret))) ? error : null;
  // A 2xx that names no error may hold a token in some form that is not understood here.
  const kept = statusCode >= 300 || (error !== undefined && token === undefined) ? responseBody : null;
  const refusesClient = code === 'invalid_client' || statusCode === 401;
  const failure: AttemptResult = {
    durationMs: result.durationMs,
    retryAfterMs: result.retryAfterMs,
    statusCode: null,
    error: 'auth',
    errorMessage: refusalMessage(statusCode, code) + (refusesClient && mayNeedRawBasic ? RAW_BASIC_ADVICE : ''),
    responseBody: hideSecrets(kept, secrets),
  };
  return { ok: false, failure, cause: causeIn(failure.errorMessage) };
}

function unanswered(result: AttemptResult): AttemptResult {
  // Whatever became of the token request, the webhook has not left.
  if (result.ownFault) return { ...result, ownFault: { ...result.ownFault, interrupted: false } };
  if (result.error !== 'timeout') {
    return { ...result, error: 'auth', errorMessage: `The token request failed. ${result.errorMessage}` };
  }
  const errorMessage =
    'The token URL did not answer in time. Check that it is up, and that no firewall drops the request.';
  return { ...result, error: 'auth', errorMessage, tokenTimedOut: true };
}

/** Every failure's message gives its cause in the first sentence. */
function causeIn(message: string | null): string {
  return message?.split(/\.(?: |$)/)[0] ?? '';
}

function refusalMessage(statusCode: number, code: string | null): string {
  const answered = `The token URL answered ${statusCode}`;
  if (code !== null)
    return `${answered}: ${code}. ${ADVICE.get(code) ?? "Check the client's settings at the provider."}`;
  if (statusCode < 300) return `${answered}, but not with JSON of at most 16 KiB that has a usable access_token.`;
  if (statusCode < 400) return `${answered}. ${REDIRECT_ADVICE}`;
  return `${answered}. Check the URL, and the provider's logs.`;
}

function jsonFields(body: Buffer | null): Map<string, unknown> {
  try {
    // TextDecoder drops a byte order mark.
    const value: unknown = JSON.parse(new TextDecoder().decode(body ?? undefined));
    return new Map(Object.entries(value ?? {}));
  } catch {
    return new Map();
  }
}
