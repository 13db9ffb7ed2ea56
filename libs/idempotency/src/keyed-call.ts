import { ACCOUNT_ID_PATTERN, invalidField, sha256Hex, uuidOf } from '#platform/pure';

export const IDEMPOTENCY_KEY = /^[ -~]{1,255}$/;
/** No route takes a body that is nested this deeply, so all bodies that differ only further down get the same 400. */
const DEEPEST_COMPARED = 32;

/** A call that came with an `Idempotency-Key`. */
export interface KeyedCall {
  /** Stands for the caller and the key together, so that one caller's keys never meet another's. */
  id: string;
  accountId: string | null;
  requestDigest: string;
}

export interface KeyedRequest {
  callerId: string;
  header: string;
  method: string;
  /** The route's pattern, which with `params` gives the path however it was escaped. */
  route: string;
  params: { account_id?: string };
  query: unknown;
  body: object;
}

/** Publishing needs no key, because each message is recognised by its own ids, and a preview changes nothing. */
export function takesIdempotencyKey(method: string, path: string): boolean {
  return (
    ['POST', 'PUT', 'PATCH', 'DELETE'].includes(method.toUpperCase()) &&
    path !== '/v1/messages' &&
    !path.endsWith('/endpoints/preview')
  );
}

export function describeCall({ callerId, header, method, route, params, query, body }: KeyedRequest): KeyedCall {
  const account = params.account_id ?? ('account_id' in body ? body.account_id : null);
  return {
    // Each method has keys of its own, so that one action can be a PATCH and then a POST.
    id: uuidOf(method === 'POST' ? callerId : `${callerId} ${method}`, readKey(header)),
    accountId: typeof account === 'string' && ACCOUNT_ID_PATTERN.test(account) ? account : null,
    requestDigest: sha256Hex(canonicalText([route, params, query, body], DEEPEST_COMPARED)),
  };
}

/** The IETF draft puts the key in double quotes and Stripe does not. Both forms name the same key. */
function readKey(header: string): string {
  const key = /^"(.*)"$/.exec(header)?.[1]?.replaceAll(/\\(["\\])/g, '$1') ?? header;
  if (IDEMPOTENCY_KEY.test(key)) return key;
  const message = 'must be 1 to 255 printable ASCII characters, such as a random UUID';
  throw invalidField('Idempotency-Key', message);
}

/** The same text for the same JSON value, whatever the order of its fields. */
function canonicalText(value: unknown, depthLeft: number): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (depthLeft === 0) return '…';
  if (Array.isArray(value)) return `[${value.map((item) => canonicalText(item, depthLeft - 1)).join()}]`;
  const fields = Object.entries(value).map(
    ([name, item]) => `${JSON.stringify(name)}:${canonicalText(item, depthLeft - 1)}`,
  );
  return `{${fields.sort().join()}}`;
}
