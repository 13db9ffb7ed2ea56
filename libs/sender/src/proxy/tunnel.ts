import { EventEmitter } from 'node:events';
import type { Socket } from 'node:net';
import { errorCode, type Failure, FailureError } from '../failure.js';
import { proxyFault, shortageIn } from '../own-fault.js';
import type { ResponseHeaders } from '../response/response-head.js';
import { ResponseReader } from '../response/response-reader.js';

const END_OF_HEAD = /\n\r?\n/;

/**
 * One CONNECT request. As a socket does, it emits `connect` when bytes written to `socket` reach the host, or else
 * `error`, and in either case `settled`.
 */
export class Tunnel extends EventEmitter {
  readonly #response = new ResponseReader();
  #received = '';
  #settled = false;

  /** `judge` gives null for an answer that opens the tunnel. */
  constructor(
    readonly socket: Socket,
    request: string,
    private readonly judge: (status: number, headers: ResponseHeaders) => Failure | null,
  ) {
    super();
    socket.on('data', this.#read);
    socket.on('error', (error) =>
      this.fail(shortageIn(error) ?? proxyFault(`cannot be reached (${errorCode(error)})`)),
    );
    socket.on('close', () => this.fail(proxyFault('closed the connection without an answer')));
    socket.write(request);
  }

  /** Has no effect once the tunnel is open. */
  fail(failure: Failure): void {
    if (this.#settled) return;
    this.destroy();
    this.emit('error', new FailureError(failure));
  }

  destroy(): this {
    this.#settle();
    this.socket.destroy();
    return this;
  }

  #settle(): void {
    this.#settled = true;
    this.emit('settled');
  }

  readonly #read = (bytes: Buffer): void => {
    this.#response.read(bytes);
    this.#received += bytes.toString('latin1');
    const { statusCode, headers, done } = this.#response;
    const end = END_OF_HEAD.exec(this.#received);
    if (end === null && !done) return;
    if (end === null || statusCode === null) return this.fail(proxyFault('does not answer in HTTP'));
    const refusal = this.judge(statusCode, headers);
    if (refusal !== null) return this.fail(refusal);

    this.#settle();
    // Whatever follows the proxy's answer came from the host, and is left for the socket's next reader.
    this.socket.pause().off('data', this.#read);
    this.socket.unshift(this.#received.slice(end.index + end[0].length), 'latin1');
    this.emit('connect');
  };
}
