/** The first segments of the service's own paths. */
const OWN_SEGMENT = /^\/(v1|health|metrics|docs|assets|openapi\.json)(?=[/?]|$)/;

export function isOwnPath(url: string): boolean {
  return OWN_SEGMENT.test(url);
}

/**
 * A request's URL as it would be at the root. `publicPath` is the path of PUBLIC_URL, which a proxy may or may not have
 * taken off already.
 */
export function withoutPublicPath(url: string, publicPath: string): string {
  if (!url.startsWith(publicPath)) return url;
  const rest = url.slice(publicPath.length);
  if (!/^([/?]|$)/.test(rest)) return url;
  // A prefix such as /v1 must not hide the routes that begin with it.
  if (OWN_SEGMENT.exec(publicPath)?.[0] === publicPath && !isOwnPath(rest)) return url;
  return rest.startsWith('/') ? rest : `/${rest}`;
}
