import type { Link, TcpProxy } from '../harness/index.js';

/**
 * Waits for a transaction whose bytes contain `marker`, lets its COMMIT through to Postgres, and keeps the answer from
 * the client: that link is left frozen, for the caller to cut or not. Gives null if no such transaction comes in time.
 */
export function trapCommit(proxy: Pick<TcpProxy, 'onData'>, marker: string, timeoutMs = 60_000): Promise<Link | null> {
  const marked = new WeakSet<Link>();
  return new Promise((resolve) => {
    const finish = (link: Link | null): void => {
      proxy.onData = undefined;
      clearTimeout(timer);
      resolve(link);
    };
    const timer = setTimeout(() => finish(null), timeoutMs);
    proxy.onData = (link, chunk, from) => {
      if (from !== 'client') return;
      if (chunk.includes(marker)) marked.add(link);
      if (!marked.has(link) || !chunk.includes('COMMIT\0')) return;
      link.freeze();
      finish(link);
    };
  });
}

/** Text that only one kind of transaction puts on the wire. */
export const TRANSACTIONS = {
  intake: 'DeliveryRequested',
  birth: 'claim-new',
  claim: 'claim-due',
  result: 'AttemptSucceeded',
};
