import { LRUCache } from 'lru-cache';
import type { AttemptResult } from '../attempt-result.js';
import type { OutgoingRequest } from '../exchange.js';
import type { Attempt } from '../request-bytes.js';
import { readTokenAnswer, type TokenAnswer } from './token-answer.js';
import type { TokenRequest } from './token-request.js';

const MOST_REMEMBERED = 10_000;

type TokenNeed = Pick<Attempt, 'at' | 'newToken' | 'tokenRefusedAt'> & { deliveryId?: string };

interface KeptToken {
  answer: TokenAnswer & { ok: true };
  /** By the attempts' clock. */
  askedAt: Date;
  /** By `performance.now()`. */
  renewAt: number;
}

/** This process's access tokens, in memory only. Attempts that need one at the same time share one request for it. */
export class AccessTokens {
  readonly #kept = new LRUCache<string, KeptToken>({ max: MOST_REMEMBERED });
  readonly #asking = new Map<string, Promise<TokenAnswer>>();
  /** The deliveries whose 401 or 403 this process saw itself. */
  readonly #refusedHere = new LRUCache<string, true>({ max: MOST_REMEMBERED });

  constructor(
    private readonly exchange: (request: OutgoingRequest) => Promise<AttemptResult>,
    private readonly userAgent: string,
  ) {}

  /** A request has the deadline of the attempt that began it, so it ends in time for those that join it later. */
  async get(request: TokenRequest, attempt: TokenNeed, startedAt: number): Promise<TokenAnswer> {
    const kept = this.#kept.get(request.key);
    const isUsable = kept && performance.now() < kept.renewAt && !this.#mayBeRevoked(kept, attempt);
    if (isUsable && !attempt.newToken) return kept.answer;

    let asking = this.#asking.get(request.key);
    if (!asking) {
      if (!isUsable) this.#kept.delete(request.key);
      asking = this.#ask(request, attempt.at, startedAt).then((answer) => {
        this.#asking.delete(request.key);
        if (answer.ok) this.#kept.set(request.key, { answer, askedAt: attempt.at, renewAt: startedAt + answer.keepMs });
        return answer;
      });
      this.#asking.set(request.key, asking);
    }
    return asking;
  }

  /** The receiver answered 401 or 403 to this token. One that has replaced it meanwhile is kept. */
  refused(request: TokenRequest, answer: TokenAnswer, { deliveryId }: Attempt): void {
    if (this.#kept.peek(request.key)?.answer === answer) this.#kept.delete(request.key);
    this.#refusedHere.set(deliveryId, true);
  }

  /** What revoked another process's token has probably revoked ours too, and the retry after a 401 comes only once. */
  #mayBeRevoked({ askedAt }: KeptToken, { tokenRefusedAt, deliveryId = '' }: TokenNeed): boolean {
    return tokenRefusedAt !== undefined && askedAt < tokenRefusedAt && !this.#refusedHere.has(deliveryId);
  }

  async #ask(request: TokenRequest, at: Date, startedAt: number): Promise<TokenAnswer> {
    const outgoing = {
      kind: 'token',
      bytes: request.bytes(this.userAgent),
      newConnection: true,
      at,
      startedAt,
    } as const;
    let { peer } = request;
    let result = await this.exchange({ ...outgoing, peer });
    if (result.untrusted && request.publicPeer) {
      peer = request.publicPeer;
      result = await this.exchange({ ...outgoing, peer });
    }
    if (result.needsTls12) {
      const overTls12 = await this.exchange({ ...outgoing, peer, overTls12: true });
      if (overTls12.error !== 'tls') result = overTls12;
    }
    return readTokenAnswer(result, request);
  }
}
