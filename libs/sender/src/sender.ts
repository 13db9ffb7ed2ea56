import { type AttemptResult, unanswered } from './attempt-result.js';
import { outcomeOf } from './kinds/outcome.js';
import { AccessTokens } from './oauth/access-tokens.js';
import type { TokenRequest } from './oauth/token-request.js';
import { type Attempt, buildRequest, requestBytes } from './request-bytes.js';
import { hideSecrets } from './response/hide-secrets.js';
import { SendingThreads } from './threads/sending-threads.js';
import { CERTIFICATE_NOT_ASKED_FOR } from './tls-failure.js';
import { LocalTransport, type Transport, type TransportOptions } from './transport.js';

export type { Attempt };

export interface SenderOptions extends TransportOptions {
  userAgent: string;
  /** So many worker threads carry the requests, and take no `lookup` or `dns`. With none, this thread does. */
  threads?: number;
  /** Hears why a thread ended. Another takes its place with the next request. */
  onThreadFailure?: (error: Error) => void;
}

/** Signs and POSTs attempts. It limits nothing and queues nothing: the caller decides how many are in flight. */
export class Sender {
  readonly #transport: Transport;
  #tokens: AccessTokens | undefined;

  constructor(private readonly options: SenderOptions) {
    const { threads, onThreadFailure } = options;
    this.#transport = threads ? new SendingThreads(threads, options, onThreadFailure) : new LocalTransport(options);
  }

  get tokens(): AccessTokens {
    return (this.#tokens ??= new AccessTokens((request) => this.#transport.exchange(request), this.options.userAgent));
  }

  /** Never rejects: a receiver's failure is a result. */
  send(attempt: Attempt): Promise<AttemptResult> {
    const { tokenRequest } = attempt.target;
    return tokenRequest ? this.#postWithToken(attempt, tokenRequest) : this.#post(attempt, null, performance.now());
  }

  /** Drops every socket. Attempts still in flight end as failed, so wait for them first to let them finish. */
  close(): Promise<void> {
    return this.#transport.close();
  }

  async #postWithToken(attempt: Attempt, tokenRequest: TokenRequest): Promise<AttemptResult> {
    const startedAt = performance.now();
    const answer = await this.tokens.get(tokenRequest, attempt, startedAt);
    if (!answer.ok) return { ...answer.failure, durationMs: Math.round(performance.now() - startedAt) };

    const result = await this.#post(attempt, answer.token, startedAt);
    if (result.statusCode !== 401 && result.statusCode !== 403) return result;
    this.tokens.refused(tokenRequest, answer, attempt);
    if (result.needsTls12) return result;
    const errorMessage = `The receiver answered ${result.statusCode} to the access token. Check the scope, the audience, the resource and the signing secret.`;
    return result.statusCode === 401 ? { ...result, errorMessage, tokenRefused: true } : { ...result, errorMessage };
  }

  async #post(attempt: Attempt, accessToken: string | null, startedAt: number): Promise<AttemptResult> {
    const built = buildRequest(attempt);
    if (!built.ok) return unanswered({ error: 'other', message: built.reason });
    const { target, at, rateLimit, newConnection = false } = attempt;
    const request = target.signForAws ? await target.signForAws(built.request, at) : built.request;
    const bytes = requestBytes(request, target, this.options.userAgent, accessToken);
    const { peer } = target;
    const overTls12 = peer.needsTls12 || attempt.overTls12;
    const result = await this.#transport.exchange({
      kind: 'webhook',
      peer,
      bytes,
      newConnection,
      startedAt,
      at,
      overTls12,
      rateLimit,
    });
    if (overTls12 && result.error === null) peer.needsTls12 = true;
    if (overTls12 && result.errorMessage?.includes('PROTOCOL_VERSION')) {
      peer.needsTls12 = false;
      result.errorMessage = `TLS 1.2 was refused. Before that: ${CERTIFICATE_NOT_ASKED_FOR.message}`;
    }
    const secrets = accessToken === null ? target.secrets : [accessToken, ...target.secrets];
    if (secrets.length > 0) result.responseBody = hideSecrets(result.responseBody, secrets);
    if (built.sentSha256) result.sentSha256 = built.sentSha256;
    return outcomeOf(target.kind, result);
  }
}
