import { ApiError, ConnectionError } from './errors.js';
import type { Problem } from './resources.js';

export interface ClientOptions {
  /** Where the service is, such as `http://127.0.0.1:3000`. A path prefix is kept. */
  url: string;
  key: string;
  /** How long a call may take in all. No limit by default, because a bulk retry answers when it is done. */
  timeoutMs?: number;
  /**
   * How long a call goes on waiting and trying again while the answer is 429, or while an earlier call with its
   * `Idempotency-Key` still runs. Five minutes by default; 0 for never.
   */
  busyWaitMs?: number;
  fetch?: typeof fetch;
}

export interface Call {
  /** Fields that are `undefined` are left out. */
  query?: object;
  /** JSON text. */
  body?: string;
  signal?: AbortSignal;
  /** For any change. A POST without one gets a new one. Publishing needs none. */
  idempotencyKey?: string;
  ifMatch?: string;
  ifNoneMatch?: '*';
}

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

const BUSY_WAIT_MS = 300_000;
const SHORTEST_PAUSE_MS = 250;
const PAUSE_WITHOUT_ADVICE_MS = 1000;

/** Makes one HTTP call, again if it is told to wait, and turns everything but a 2xx with JSON or no body into an error. */
export class Transport {
  readonly url: string;
  readonly #options: ClientOptions;

  constructor(options: ClientOptions) {
    if (!/^https?:\/\/[^/?#@\s]+(\/[^?#\s]*)?$/i.test(options.url)) {
      throw new TypeError("The server's URL must look like https://webhooks.example.com or http://127.0.0.1:3000.");
    }
    // Checked here because the error of fetch() would quote the key.
    if (!/^[\x20-\x7e]+$/.test(options.key?.trim() ?? '')) {
      throw new TypeError('The API key must be one line of ASCII text, and not empty.');
    }
    this.url = options.url.replace(/\/+$/, '');
    this.#options = options;
  }

  async call<Result>(method: Method, path: string, call: Call = {}): Promise<{ body: Result; headers: Headers }> {
    const { response, text } = await this.#exchange(method, path, call);
    const json = parse(text);
    if (!response.ok) throw new ApiError(isProblem(json) ? json : this.#foreignProblem(response), retryAfter(response));
    if (json === undefined && text !== '') {
      throw new ConnectionError(`${this.url} did not answer in JSON. Is this the address of pdfRelay Webhooks?`);
    }
    // The server's own tests hold its answers to the OpenAPI document that these types come from.
    return { body: json as Result, headers: response.headers };
  }

  async #exchange(method: Method, path: string, call: Call): Promise<{ response: Response; text: string }> {
    const { key, timeoutMs, busyWaitMs = BUSY_WAIT_MS, fetch: send = fetch } = this.#options;
    const signals = [call.signal, timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs)];
    const signal = AbortSignal.any(signals.filter((each) => each !== undefined));
    const headers = { authorization: `Bearer ${key.trim()}`, ...headersOf(method, path, call) };
    const lastTryAt = performance.now() + Math.min(busyWaitMs, timeoutMs ?? Infinity);
    try {
      for (;;) {
        const response = await send(this.url + path + queryString(call.query), {
          method,
          headers,
          body: call.body,
          // A followed redirect would turn a POST into a GET, or drop the key.
          redirect: 'manual',
          signal,
        });
        const text = await response.text();
        if (!asksToWait(response)) return { response, text };
        const pauseMs = pauseAfter(response);
        if (performance.now() + pauseMs > lastTryAt) return { response, text };
        await pause(pauseMs, signal);
      }
    } catch (cause) {
      if (call.signal?.aborted) throw cause;
      throw new ConnectionError(`No answer from ${this.url}: ${rootCause(cause)}.`, { cause });
    }
  }

  #foreignProblem({ status, statusText, headers }: Response): Problem {
    const location = headers.get('location');
    const advice = location ? `, pointing to ${location}. Use that server's URL` : '';
    const title = `${status} ${statusText}`.trim();
    return { type: 'about:blank', title, status, detail: `${this.url} answered ${title}${advice}.` };
  }
}

/** 128 random bits. Not `crypto.randomUUID`, which browsers offer only to pages on https or localhost. */
export function newIdempotencyKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function headersOf(
  method: Method,
  path: string,
  { body, idempotencyKey, ifMatch, ifNoneMatch }: Call,
): Record<string, string> {
  const headers: Record<string, string> = {};
  if (body !== undefined) headers['content-type'] = 'application/json';
  const key = idempotencyKey ?? (method === 'POST' ? newIdempotencyKey() : undefined);
  if (key !== undefined && method !== 'GET' && path !== '/v1/messages') headers['idempotency-key'] = key;
  if (ifMatch !== undefined) headers['if-match'] = ifMatch;
  if (ifNoneMatch !== undefined) headers['if-none-match'] = ifNoneMatch;
  return headers;
}

/**
 * A call that got 429 was not carried out. A 409 with `Retry-After` means that an earlier call with the same
 * `Idempotency-Key` still runs, and a later try gets its answer. Both are safe to repeat.
 */
function asksToWait({ status, headers }: Response): boolean {
  return status === 429 || (status === 409 && headers.has('retry-after'));
}

/** A template tag that keeps each id inside its own path segment. */
export function path(parts: TemplateStringsArray, ...ids: string[]): string {
  const unusable = ids.find((id) => /^\.{0,2}$/.test(id));
  // URL parsers resolve "." and "..", escaped or not, so the call would reach another route.
  if (unusable !== undefined) throw new TypeError(`"${unusable}" cannot be used as an id in a URL.`);
  return String.raw(parts, ...ids.map(encodeURIComponent));
}

function queryString(query: object = {}): string {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) parameters.set(name, value instanceof Date ? value.toISOString() : String(value));
  }
  return parameters.size === 0 ? '' : `?${parameters.toString()}`;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isProblem(value: unknown): value is Problem {
  if (typeof value !== 'object' || value === null) return false;
  return 'title' in value && typeof value.title === 'string' && 'status' in value && typeof value.status === 'number';
}

function retryAfter(response: Response): number | null {
  const seconds = response.headers.get('retry-after') ?? '';
  return /^\d+$/.test(seconds) ? Number(seconds) * 1000 : null;
}

/** Up to a quarter longer than asked, so that calls refused together do not all come back together. */
function pauseAfter(response: Response): number {
  return Math.max(retryAfter(response) ?? PAUSE_WITHOUT_ADVICE_MS, SHORTEST_PAUSE_MS) * (1 + Math.random() / 4);
}

/** The client also runs in browsers, which lack node:timers. */
async function pause(ms: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  await new Promise<void>((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal.addEventListener('abort', end);
  });
  signal.throwIfAborted();
}

/** Node's fetch says only "fetch failed", and keeps the reason further down. */
function rootCause(error: unknown): string {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause === undefined ? error.message.trim().replace(/\.$/, '') : rootCause(error.cause);
}
