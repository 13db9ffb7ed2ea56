import { parentPort, workerData } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import { useSmallBufferPools } from '#platform/pure';
import { AddressPolicy } from '../address-policy.js';
import type { AttemptResult } from '../attempt-result.js';
import { Peer } from '../peer.js';
import { LocalTransport } from '../transport.js';
import { HandshakeLine } from './handshake-line.js';
import type { Answer, Order, ThreadSettings } from './messages.js';

// The program of a sending thread. Its first message, an empty one, says that it is ready.

/**
 * While this many handshakes wait, the thread has work for about `GATHER_MS`, and gathers their answers for that time.
 * Their slots are then filled by one claim, and not by one for every few, which would take CPU time from the handshakes.
 */
const FAR_BEHIND = 64;
const GATHER_MS = 40;

useSmallBufferPools();

const { rules, ...settings } = workerData as ThreadSettings;
const transport = new LocalTransport({ ...settings, policy: new AddressPolicy(rules) });
/** Making one that has TLS settings means parsing its certificates. */
const peers = new LRUCache<string, Peer>({ max: 1000 });
const answers: Answer[] = [];
const handshakes = new HandshakeLine();
let gathering: NodeJS.Timeout | undefined;
let sending: NodeJS.Immediate | undefined;

function peerOf({ origin, tls, poolKey }: Order): Peer {
  if (!tls) return new Peer(origin);
  const peer = peers.get(poolKey) ?? new Peer(origin, tls, poolKey);
  peers.set(poolKey, peer);
  return peer;
}

function sendAnswers(): void {
  clearTimeout(gathering);
  clearImmediate(sending);
  gathering = sending = undefined;
  parentPort?.postMessage(answers.splice(0));
}

function answer(id: number, peer: Peer, result: AttemptResult): void {
  const body = result.responseBody?.toString('latin1');
  result.responseBody = null;
  const closes = result.statusCode !== null && !transport.keepsConnectionTo(peer);
  if (peer.isSecure && result.statusCode !== null) handshakes.noteAnswer(peer.poolKey);
  answers.push({ id, result, body, closes });
  if (closes && handshakes.length >= FAR_BEHIND) gathering ??= setTimeout(sendAnswers, GATHER_MS);
  else sending ??= setImmediate(sendAnswers);
}

/** Not `async`, which would keep the order and its text alive for as long as the request. */
function carryOut(order: Order, peer: Peer): void {
  const { id, kind, newConnection, startedAt, overTls12, rateLimit } = order;
  const [bytes, at] = [Buffer.from(order.bytes, 'latin1'), new Date(order.at)];
  void transport
    .exchange({ kind, peer, bytes, newConnection, startedAt, at, overTls12, rateLimit })
    .then((result) => answer(id, peer, result));
}

function take(order: Order): void {
  const peer = peerOf(order);
  if (!peer.isSecure || transport.keepsConnectionTo(peer)) carryOut(order, peer);
  else handshakes.join(peer.poolKey, () => carryOut(order, peer));
}

sendAnswers();
parentPort?.on('message', (orders: Order[]) => orders.forEach(take));
