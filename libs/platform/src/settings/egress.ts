import * as is from './formats.js';
import type { Variables } from './variables.js';

export interface EgressProxySettings {
  url: string;
  /** Whether the proxy is given names to resolve, and is then the address guard. */
  resolves: boolean;
}

export function readEgressProxy(env: Variables): EgressProxySettings | null {
  const resolves = env.optional('EGRESS_PROXY_RESOLVES', is.flag) ?? false;
  const url = resolves
    ? env.required('EGRESS_PROXY', is.httpUrl, 'EGRESS_PROXY_RESOLVES')
    : env.optional('EGRESS_PROXY', is.httpUrl);
  return url === null ? null : { url, resolves };
}
