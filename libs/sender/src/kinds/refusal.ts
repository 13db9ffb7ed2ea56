import type { Failure } from '../failure.js';

/** A provider's free text may quote anything, and history is kept for ever. Only a code of this form goes into it. */
const ERROR_CODE = /^[A-Za-z][A-Za-z_.]{0,59}$/;

/** A provider's refusal in plain words. `reasons` explains its error codes. */
export function refusal(
  provider: string,
  statusCode: number,
  code: string | undefined,
  reasons: Readonly<Record<string, string>>,
): Failure {
  const named = code !== undefined && ERROR_CODE.test(code) ? ` (${code})` : '';
  const reason = code !== undefined && Object.hasOwn(reasons, code) ? reasons[code] : undefined;
  const message = `${provider} answered ${statusCode}${named}. ${reason ?? "Check the URL, and the answer's body."}`;
  return { error: 'http_status', message };
}
