/** Whether an origin is one of DASHBOARD_FRAME_ANCESTORS, where `*` may stand for subdomains or the port. */
export function isListed(origin: string, ancestors: readonly string[], ownOrigin: string): boolean {
  return ancestors.some((ancestor) => {
    if (ancestor.startsWith("'self'")) return origin === ownOrigin;
    const pattern = ancestor
      .replace(/\/$/, '')
      .replace(/^(http:.*):80$|^(https:.*):443$/, '$1$2')
      .replaceAll(/[.[\]]/g, '\\$&')
      .replace(/:\*$/, '(:\\d+)?')
      .replace('*', '[\\w.-]+');
    return new RegExp(`^${pattern}$`, 'i').test(origin);
  });
}
