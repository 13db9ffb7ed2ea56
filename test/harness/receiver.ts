import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import type { TlsOptions } from 'node:tls';

export interface ReceivedRequest {
  method: string;
  /** With the query. */
  path: string;
  headers: IncomingHttpHeaders & Record<string, string>;
  /** The bytes as they arrived. */
  body: Buffer;
  /** The body, parsed. */
  readonly json: any;
  receivedAt: number;
  /** Requests that came over one connection share a number. */
  connection: number;
  /** Answers a request that was left hanging. */
  answer(reply: Reply): void;
}

export type Reply =
  | number
  | { status: number; headers?: Record<string, string>; body?: string | Buffer }
  /** Bytes written straight to the socket, which is then closed. */
  | { raw: string | Buffer }
  /** No answer, until the test calls the request's `answer`. */
  | 'hang'
  | 'reset'
  /** A 200 whose body never ends. */
  | 'drip-body'
  /** An interim response whose headers never end, so that no final status comes. */
  | 'drip-headers';

/** One reply for every request; a list to use in turn, whose last one repeats; or a function that decides. */
export type Script = Reply | Reply[] | ((request: ReceivedRequest, index: number) => Reply | Promise<Reply>);

export interface Receiver {
  /** The origin, with the path `/hook`. Any other path is served too. */
  url: string;
  origin: string;
  port: number;
  requests: ReceivedRequest[];
  readonly openConnections: number;
  /** Replaces the script. A list starts from its first reply. */
  respond(script: Script): void;
  /** Resolves with all the requests that match, once there are at least `count`. */
  waitFor(
    count?: number,
    match?: (request: ReceivedRequest) => boolean,
    timeoutMs?: number,
  ): Promise<ReceivedRequest[]>;
  close(): Promise<void>;
}

export interface ReceiverOptions {
  tls?: TlsOptions;
  /** A loopback address. */
  host?: string;
  port?: number;
}

/** A customer's server on loopback, which records every request and answers as scripted. */
export async function startReceiver(initial: Script = 200, options: ReceiverOptions = {}): Promise<Receiver> {
  const { tls, host = '127.0.0.1' } = options;
  const requests: ReceivedRequest[] = [];
  const arrivals = new EventEmitter().setMaxListeners(0);
  const sockets = new Set<Socket>();
  const connectionNumbers = new WeakMap<Socket, number>();
  let connections = 0;
  let script = initial;
  let index = 0;

  function nextReply(request: ReceivedRequest): Reply | Promise<Reply> {
    const turn = index++;
    if (typeof script === 'function') return script(request, turn);
    return Array.isArray(script) ? (script[Math.min(turn, script.length - 1)] ?? 200) : script;
  }

  function handle(incoming: IncomingMessage, response: ServerResponse): void {
    const chunks: Buffer[] = [];
    incoming.on('data', (chunk: Buffer) => chunks.push(chunk));
    incoming.on('end', async () => {
      const connection = connectionNumbers.get(incoming.socket) ?? ++connections;
      connectionNumbers.set(incoming.socket, connection);
      const request: ReceivedRequest = {
        method: incoming.method ?? '',
        path: incoming.url ?? '',
        headers: incoming.headers as ReceivedRequest['headers'],
        body: Buffer.concat(chunks),
        get json() {
          return JSON.parse(this.body.toString());
        },
        receivedAt: Date.now(),
        connection,
        answer: (reply) => play(reply, incoming.socket, response),
      };
      requests.push(request);
      arrivals.emit('request');
      request.answer(await nextReply(request));
    });
  }

  const server = tls ? createTlsServer(tls, handle) : createServer(handle);
  server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
  });
  await once(server.listen({ host, port: options.port ?? 0, backlog: 4096 }), 'listening');
  const { port } = server.address() as AddressInfo;
  const origin = `${tls ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${port}`;

  return {
    url: `${origin}/hook`,
    origin,
    port,
    requests,
    get openConnections() {
      return sockets.size;
    },
    respond(next) {
      script = next;
      index = 0;
    },
    async waitFor(count = 1, match = () => true, timeoutMs = 30_000) {
      const signal = AbortSignal.timeout(timeoutMs);
      for (;;) {
        const found = requests.filter(match);
        if (found.length >= count) return found;
        await once(arrivals, 'request', { signal }).catch(() => {
          throw new Error(`${origin} had ${found.length} of ${count} expected requests after ${timeoutMs} ms`);
        });
      }
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}

/** A loopback URL that refuses connections: its listener has just been closed. */
export async function refusingUrl(): Promise<string> {
  const receiver = await startReceiver();
  await receiver.close();
  return receiver.url;
}

function play(reply: Reply, socket: Socket, response: ServerResponse): void {
  if (reply === 'hang' || socket.destroyed) return;
  if (reply === 'reset') socket.destroy();
  else if (reply === 'drip-body') drip(socket, 'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n', '1\r\n.\r\n');
  else if (reply === 'drip-headers') drip(socket, 'HTTP/1.1 103 Early Hints\r\nX-Slow: ', '.');
  else if (typeof reply === 'number') response.writeHead(reply).end();
  else if ('raw' in reply) socket.end(reply.raw);
  else response.writeHead(reply.status, reply.headers).end(reply.body);
}

function drip(socket: Socket, start: string, drop: string): void {
  socket.write(start + drop);
  const timer = setInterval(() => socket.write(drop), 20);
  socket.on('close', () => clearInterval(timer));
}
