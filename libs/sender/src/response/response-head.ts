/** Lower-case names. The values of a repeated header are in the order in which they came. */
export type ResponseHeaders = ReadonlyMap<string, readonly string[]>;

/** How the end of a body is found. A body that is not `certain` is read, but its connection is not used again. */
export type Framing =
  { by: 'length'; bytes: number; certain: boolean } | { by: 'chunks'; certain: boolean } | { by: 'close' };

/**
 * A request that crosses the receiver's closing of an idle socket fails, so we close first: Gunicorn does after 2 s,
 * Node and Apache after 5 s. A `Keep-Alive` header may offer more, of which we leave a margin unused, and
 * `IdleLimits` may have seen more.
 */
export const IDLE_MS = 1500;
export const MAX_IDLE_MS = 60_000;
const IDLE_MARGIN_MS = 2000;

/** The lower-case items of a header that is a list, such as `Connection`. */
export function listedIn(headers: ResponseHeaders, name: string): string[] {
  const values = headers.get(name);
  if (values === undefined) return [];
  return values
    .join()
    .toLowerCase()
    .split(',')
    .map((item) => item.trim());
}

/** Follows RFC 9112, section 6.3, except that contradictory headers are no error. */
export function framingOf(statusCode: number, headers: ResponseHeaders): Framing {
  const codings = listedIn(headers, 'transfer-encoding');
  const lengths = headers.get('content-length') ?? [];
  const [length = ''] = lengths;

  if (statusCode === 204 || statusCode === 304) {
    // These have no body, but a receiver that announces one may well send it.
    return { by: 'length', bytes: 0, certain: codings.length === 0 && lengths.every((value) => value === '0') };
  }
  if (codings.at(-1) === 'chunked') return { by: 'chunks', certain: lengths.length === 0 };
  if (codings.length > 0 || !/^0*\d{1,15}$/.test(length)) return { by: 'close' };
  return { by: 'length', bytes: Number(length), certain: lengths.length === 1 };
}

/** How long the connection may wait for another request, by what the receiver said. 0 means not at all. */
export function idleMsOffered(isHttp10: boolean, headers: ResponseHeaders): number {
  const options = listedIn(headers, 'connection');
  if (options.includes('close')) return 0;
  if (isHttp10 && (!options.includes('keep-alive') || headers.has('transfer-encoding'))) return 0;
  const seconds = /timeout=(\d+)/i.exec(headers.get('keep-alive')?.[0] ?? '')?.[1];
  if (seconds === undefined) return IDLE_MS;
  return Math.max(0, Math.min(Number(seconds) * 1000 - IDLE_MARGIN_MS, MAX_IDLE_MS));
}
