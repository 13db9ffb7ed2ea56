import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Network = [Address, number];

const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
/** These look public. The first is Azure's host agent, on every virtual machine there; the second was the 6bone's. */
const NOT_ON_THE_INTERNET = ['168.63.129.16/32', '3ffe::/16'].map((cidr) => ipaddr.parseCIDR(cidr));

function contains([base, bits]: Network, address: Address): boolean {
  return address.kind() === base.kind() && address.match(base, bits);
}

/** A list of what is public, so that a range which nobody has thought of is refused. 6to4 and Teredo are not on it. */
function isPublic(address: Address): boolean {
  if (NOT_ON_THE_INTERNET.some((network) => contains(network, address))) return false;
  if (address.kind() === 'ipv4') return address.range() === 'unicast';
  // An IPv6-only network reaches every IPv4 host through this prefix, so the address inside decides.
  if (contains(NAT64, address)) return isPublic(ipaddr.fromByteArray(address.toByteArray().slice(12)));
  return contains(GLOBAL_UNICAST, address) && address.range() === 'unicast';
}

export interface AddressRules {
  allowedNetworks: readonly string[];
  allowHttp: boolean;
}

/** Where requests may go: `https` to public addresses, and either scheme inside the allowed networks. */
export class AddressPolicy {
  readonly #allowedNetworks: readonly Network[];
  readonly rules: AddressRules;

  constructor({ allowedNetworks, allowHttp }: AddressRules) {
    this.rules = { allowedNetworks, allowHttp };
    this.#allowedNetworks = allowedNetworks.map((cidr) => ipaddr.parseCIDR(cidr));
  }

  /** Plain `http` is acceptable to every public address. */
  get allowsAnyHttp(): boolean {
    return this.rules.allowHttp;
  }

  /** False when no answer from DNS could make an `http` URL acceptable. */
  get allowsSomeHttp(): boolean {
    return this.rules.allowHttp || this.#allowedNetworks.length > 0;
  }

  /** Why this IP address may not be connected to, or null when it may. */
  refusal(ip: string, secure: boolean): 'not_public' | 'needs_https' | null {
    const address = parseAddress(ip);
    if (address === null) return 'not_public';
    if (this.#allowedNetworks.some((network) => contains(network, address))) return null;
    if (!isPublic(address)) return 'not_public';
    return secure || this.rules.allowHttp ? null : 'needs_https';
  }
}

/** An IPv4-mapped address comes back as the IPv4 address that a socket would reach. */
function parseAddress(ip: string): Address | null {
  // ipaddr.js reads `::1.2.3.4` as mapped, which the kernel does not; a URL's parser spells it out in hex.
  const text = ip.includes(':') ? URL.parse(`http://[${ip}]`)?.hostname.slice(1, -1) : ip;
  return text !== undefined && ipaddr.isValid(text) ? ipaddr.process(text) : null;
}
