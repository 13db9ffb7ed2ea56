import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { freePort, onCleanUp } from '../harness/index.js';
import type { Dice } from './dice.js';

export const SECRET = 'secret-of-every-account-in-a-chaos-run';
const IDLE_CLOSING_MS = 1000;
const FLOOD = Buffer.alloc(256 * 1024, 'x');
/** One delivery in so many is refused every time, so that some schedules run out. */
const DOOMED_ONE_IN = 500;

/** What a receiver saw of one POST, and what it did about it. */
export interface Post {
  /** Counts the POSTs of all receivers, in the order of their arrival. */
  number: number;
  deliveryId: string;
  attempt: number;
  path: string;
  body: string;
  signed: boolean;
  behaviour: BehaviourName;
  /** The status that it answered, if it got as far as one. */
  status: number | null;
  at: number;
  /** By its header, so up to a second early. A server that is frozen then sends it much later. */
  signedAt: number;
}

interface Behaviour {
  /** In a thousand attempts. The rest get a plain 200. */
  share: number;
  status: number | null;
  play(response: ServerResponse): void;
}

function drip(response: ServerResponse, write: () => void): void {
  const timer = setInterval(write, 100);
  response.on('close', () => clearInterval(timer));
}

const BEHAVIOURS = {
  ok: { share: 0, status: 200, play: (response) => response.end() },
  error: { share: 20, status: 500, play: (response) => response.writeHead(500).end('try later') },
  reset: { share: 10, status: null, play: (response) => response.socket?.resetAndDestroy() },
  hang: { share: 4, status: null, play: () => undefined },
  binary: { share: 10, status: 200, play: (response) => response.end(Buffer.of(0x00, 0xff, 0xe2)) },
  endless: {
    share: 4,
    status: 200,
    play(response) {
      response.write(FLOOD);
      drip(response, () => response.write(FLOOD));
    },
  },
  'drip-body': {
    share: 4,
    status: 200,
    play(response) {
      response.flushHeaders();
      drip(response, () => response.write('.'));
    },
  },
  'drip-headers': {
    share: 4,
    status: null,
    play(response) {
      response.socket?.write('HTTP/1.1 103 Early Hints\r\nX-Slow: ');
      drip(response, () => response.socket?.write('.'));
    },
  },
} satisfies Record<string, Behaviour>;

type BehaviourName = keyof typeof BEHAVIOURS;

/** Customers' servers on loopback. They misbehave as the seed says, and keep their own list of what arrived. */
export class Receivers {
  readonly posts: Post[] = [];

  constructor(private readonly dice: Dice) {}

  /** Starts one more, and gives its origin. */
  async listen({ closesIdleConnections }: { closesIdleConnections: boolean }): Promise<string> {
    const server = createServer((request, response) => {
      let body = '';
      request.setEncoding('utf8').on('data', (text: string) => (body += text));
      request.on('end', () => this.receive(request, body, response));
    });
    const port = await freePort();
    await once(server.listen({ host: '127.0.0.1', port, backlog: 4096 }), 'listening');
    const closing = closesIdleConnections
      ? setInterval(() => server.closeIdleConnections(), IDLE_CLOSING_MS)
      : undefined;
    onCleanUp(() => {
      clearInterval(closing);
      server.close().closeAllConnections();
    });
    return `http://127.0.0.1:${port}`;
  }

  private receive({ headers, url: path = '' }: IncomingMessage, body: string, response: ServerResponse): void {
    const attempt = Number(headers['x-pdfrelay-attempt']);
    const behaviour = this.choose(`${/job_\d+/.exec(body)} ${path}`, attempt);
    const { status, play } = BEHAVIOURS[behaviour];
    play(response);
    const signed = headers['x-pdfrelay-signature'] === createHmac('sha256', SECRET).update(body).digest('hex');
    const deliveryId = String(headers['webhook-id']);
    this.posts.push({
      number: this.posts.length,
      deliveryId,
      attempt,
      path,
      body,
      signed,
      behaviour,
      status,
      at: Date.now(),
      signedAt: Number(headers['webhook-timestamp']) * 1000,
    });
  }

  private choose(delivery: string, attempt: number): BehaviourName {
    if (this.dice.between(`doomed ${delivery}`, 1, DOOMED_ONE_IN) === 1) return 'error';
    let ticket = this.dice.between(`behaviour ${delivery} ${attempt}`, 0, 999);
    const names = Object.keys(BEHAVIOURS) as BehaviourName[];
    return names.find((name) => (ticket -= BEHAVIOURS[name].share) < 0) ?? 'ok';
  }
}
