import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, ConnectionError, type Client, type Outcomes } from '#client/rest';

const BUSY = [408, 429, 502, 503, 504];
const REFUSED_AS_A_WHOLE = [400, 413];

/** Sends messages' JSON as it is. Every repeat is safe, because a message that was recorded is then a duplicate. */
export class Publisher {
  #reached = false;

  constructor(
    private readonly client: Client,
    private readonly patienceMs: number,
    private readonly onWait: (cause: string) => void,
  ) {}

  /** One outcome for each message, in order. A request that is refused is halved until the culprit stands alone. */
  async send(messages: string[]): Promise<Outcomes['data']> {
    if (messages.length === 0) return [];
    try {
      return await this.#postPatiently(`[${messages.join(',')}]`);
    } catch (error) {
      if (!(error instanceof ApiError && REFUSED_AS_A_WHOLE.includes(error.status))) throw error;
      if (messages.length === 1) return [{ status: 'rejected', errors: [{ field: '', message: error.message }] }];
      const half = Math.ceil(messages.length / 2);
      return [...(await this.send(messages.slice(0, half))), ...(await this.send(messages.slice(half)))];
    }
  }

  async #postPatiently(body: string): Promise<Outcomes['data']> {
    let deadline: number | undefined;
    for (let backoffMs = 250; ; backoffMs = Math.min(backoffMs * 2, 5000)) {
      try {
        const answer = await this.client.request<Outcomes>('POST', '/v1/messages', { body });
        this.#reached = true;
        return answer.data;
      } catch (error) {
        if (!this.#mayPass(error)) throw error;
        if (deadline === undefined && this.patienceMs > 0) this.onWait(error.message);
        deadline ??= performance.now() + this.patienceMs;
        const leftMs = deadline - performance.now();
        if (leftMs <= 0) throw error;
        await sleep(Math.min(leftMs, Math.max(backoffMs, (error instanceof ApiError && error.retryAfterMs) || 0)));
      }
    }
  }

  /** A server that has never answered is more likely a wrong --url than a restart. */
  #mayPass(error: unknown): error is Error {
    if (!(error instanceof ApiError)) return error instanceof ConnectionError && this.#reached;
    this.#reached = true;
    return BUSY.includes(error.status);
  }
}
