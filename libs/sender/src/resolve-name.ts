import { lookup, Resolver } from 'node:dns/promises';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';

/** Gives the IP addresses of a host name, in the order to try them, or rejects. */
export type Lookup = (hostname: string) => Promise<string[]>;

/** Long enough for a burst of new connections to share an answer, and shorter than the TTLs in common use. */
const CACHE_MS = 5000;
/** Some name servers never answer a question about IPv6. */
const IPV6_GRACE_MS = 50;

/**
 * Resolves names without `getaddrinfo`, which holds a thread of libuv's small pool for as long as a name server
 * stays silent: two such customers would stop everybody's lookups. These questions wait on a socket instead.
 */
export class NameResolver {
  readonly #answers = new LRUCache<string, Promise<string[]>>({ max: 1000, ttl: CACHE_MS });

  constructor(
    private readonly dns = new Resolver({ timeout: 2000, tries: 3 }),
    private readonly hostsFile = '/etc/hosts',
  ) {}

  readonly lookup: Lookup = (hostname) => {
    let answer = this.#answers.get(hostname);
    if (answer === undefined) {
      answer = this.#resolve(hostname);
      this.#answers.set(hostname, answer);
      answer.catch(() => this.#answers.delete(hostname));
    }
    return answer;
  };

  /** Gives up the questions still open, which would keep the process alive. */
  close(): void {
    this.dns.cancel();
  }

  async #resolve(hostname: string): Promise<string[]> {
    if (/(^|\.)localhost\.?$/.test(hostname)) return ['127.0.0.1', '::1'];
    const listed = await this.#fromHostsFile(hostname);
    if (listed.length > 0) return listed;
    // A name with no dot needs the system's search domains, and no customer runs the servers for those.
    if (!hostname.includes('.')) return (await lookup(hostname, { all: true })).map(({ address }) => address);

    const ipv6 = this.dns.resolve6(hostname).catch((): string[] => []);
    try {
      const ipv4 = await this.dns.resolve4(hostname);
      return [...ipv4, ...(await Promise.race([ipv6, sleep(IPV6_GRACE_MS, [])]))];
    } catch (error) {
      const addresses = await ipv6;
      if (addresses.length === 0) throw error;
      return addresses;
    }
  }

  async #fromHostsFile(hostname: string): Promise<string[]> {
    const text = await readFile(this.hostsFile, 'utf8').catch(() => '');
    return text.split('\n').flatMap((line) => {
      const [address = '', ...names] = line.replace(/#.*/, '').trim().toLowerCase().split(/\s+/);
      return names.includes(hostname) && isIP(address) !== 0 ? [address] : [];
    });
  }
}
