import { isIP } from 'node:net';

/** Where a socket for this URL connects to. An IPv6 address comes without its brackets. */
export function hostAndPort(url: URL): { host: string; port: number; secure: boolean } {
  const secure = url.protocol === 'https:';
  return { host: url.hostname.replace(/^\[|\]$/g, ''), port: Number(url.port) || (secure ? 443 : 80), secure };
}

/** The name to ask a TLS server for. It may be neither an IP address nor end in a dot: RFC 6066, section 3. */
export function serverName(host: string): string | undefined {
  return isIP(host) === 0 ? host.replace(/\.$/, '') : undefined;
}
