import { randomUUID } from 'node:crypto';
import { lookup, Resolver } from 'node:dns/promises';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { errorCode, NO_SUCH_NAME } from './failure.js';
import { shortageIn } from './own-fault.js';
import { SharedCheck } from './shared-check.js';

export interface Addresses {
  /** In the order to try them. */
  found: string[];
  /** Those of the other family, if that answer is still awaited. It never rejects. */
  late?: Promise<string[]>;
}

/** Gives the IP addresses of a host name, or rejects. */
export type Lookup = (hostname: string) => Promise<Addresses>;

/** Long enough for a burst of new connections to share an answer, and shorter than the TTLs in common use. */
const CACHE_MS = 5000;
/** Connecting begins this long after one family's addresses have come, with or without the other's. */
const OTHER_FAMILY_GRACE_MS = 50;
/** Some name servers never answer a question about IPv6. This leaves time for it to be asked a second time. */
const IPV6_PATIENCE_MS = 3000;
/** It must fit into a lease's margin. */
const CHECK_PATIENCE_MS = 3000;
const CHECK_SPACING_MS = 500;

/**
 * Resolves names without `getaddrinfo`, which holds a thread of libuv's small pool for as long as a name server
 * stays silent: two such customers would stop everybody's lookups. These questions wait on a socket instead.
 */
export class NameResolver {
  readonly #answers = new LRUCache<string, Promise<Addresses>>({ max: 1000, ttl: CACHE_MS });
  readonly #works = new SharedCheck(() => this.#deniesMadeUpName(), CHECK_SPACING_MS);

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

  /** Tells a failure of our own resolver from one of a customer's name servers, which looks the same. */
  works(): Promise<boolean> {
    return this.#works.passes();
  }

  /** Gives up the questions still open, which would keep the process alive. */
  close(): void {
    this.dns.cancel();
  }

  async #resolve(hostname: string): Promise<Addresses> {
    if (/(^|\.)localhost\.?$/.test(hostname)) return { found: ['127.0.0.1', '::1'] };
    const listed = await this.#fromHostsFile(hostname);
    if (listed.length > 0) return { found: listed };
    // A name with no dot needs the system's search domains, and no customer runs the servers for those.
    if (hostname.includes('.')) return this.#askForBothFamilies(hostname);
    return { found: (await lookup(hostname, { all: true })).map(({ address }) => address) };
  }

  async #askForBothFamilies(hostname: string): Promise<Addresses> {
    const questions = [this.dns.resolve4(hostname), this.dns.resolve6(hostname)] as const;
    const [ipv4, ipv6] = [questions[0].catch(() => []), questions[1].catch(() => [])];
    // When both fail, the error is that of IPv4. An alias that leads to no address gives an empty answer.
    await Promise.any(
      questions.map(async (question) => (await question)[0] ?? Promise.reject(new Error('empty'))),
    ).catch(() => questions[0]);
    const grace = sleep(OTHER_FAMILY_GRACE_MS, null);
    const [found4, found6] = await Promise.all([Promise.race([ipv4, grace]), Promise.race([ipv6, grace])]);
    const found = [...(found4 ?? []), ...(found6 ?? [])];
    if (found4 === null) return { found, late: ipv4 };
    return found6 ? { found } : { found, late: Promise.race([ipv6, sleep(IPV6_PATIENCE_MS, [], { ref: false })]) };
  }

  /** No cache holds a random name, and the root servers answer for `arpa`: this passes only if the way out is open. */
  #deniesMadeUpName(): Promise<boolean> {
    const answered = this.dns.resolve4(`${randomUUID()}.arpa`).then(
      () => true,
      (error: unknown) => NO_SUCH_NAME.has(errorCode(error)),
    );
    return Promise.race([answered, sleep(CHECK_PATIENCE_MS, false, { ref: false })]);
  }

  async #fromHostsFile(hostname: string): Promise<string[]> {
    const text = await readFile(this.hostsFile, 'utf8').catch((error: unknown) => {
      if (shortageIn(error)) throw error;
      return '';
    });
    return text.split('\n').flatMap((line) => {
      const [address = '', ...names] = line.replace(/#.*/, '').trim().toLowerCase().split(/\s+/);
      return names.includes(hostname) && isIP(address) !== 0 ? [address] : [];
    });
  }
}
