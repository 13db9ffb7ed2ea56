import * as is from './formats.js';
import type { Variables } from './variables.js';

export interface EgressProxySettings {
  url: string;
  /** Whether the proxy is given names to resolve, and is then the address guard. */
  resolves: boolean;
}

/** An unescaped #, / or ? in the password ends the host early, and shows as a path, a query or a fragment. */
const proxyUrl: is.Format<string> = {
  mustBe:
    'an http or https URL with no path, like http://user:password@proxy:3128 (in the password, write # / ? as %23 %2F %3F)',
  parse: (value) => (/^https?:\/\/[^/?#\\]+\/?$/i.test(value) ? is.httpUrl.parse(value) : undefined),
};

export function readEgressProxy(env: Variables): EgressProxySettings | null {
  const resolves = env.optional('EGRESS_PROXY_RESOLVES', is.flag) ?? false;
  const url = resolves
    ? env.required('EGRESS_PROXY', proxyUrl, 'EGRESS_PROXY_RESOLVES')
    : env.optional('EGRESS_PROXY', proxyUrl);
  return url === null ? null : { url, resolves };
}
