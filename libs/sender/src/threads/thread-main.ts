import { parentPort, workerData } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import { useSmallBufferPools } from '#platform/pure';
import { AddressPolicy } from '../address-policy.js';
import type { AttemptResult } from '../attempt-result.js';
import { Peer } from '../peer.js';
import { LocalTransport } from '../transport.js';
import type { Answer, Order, ThreadSettings } from './messages.js';

// The program of a sending thread. Its first message, an empty one, says that it is ready.

/**
 * So many handshakes begin in one turn of the event loop, and the others wait for those under way to move on. A thread that
 * is short of CPU would otherwise hold hundreds of half-open connections, at 90 KB each, and finish none of them sooner.
 */
const HANDSHAKES_A_TURN = 8;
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
const awaitingHandshake: [Order, Peer][] = [];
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
  answers.push({ id, result, body, closes });
  if (closes && awaitingHandshake.length >= FAR_BEHIND) gathering ??= setTimeout(sendAnswers, GATHER_MS);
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

function beginHandshakes(): void {
  for (const [order, peer] of awaitingHandshake.splice(0, HANDSHAKES_A_TURN)) carryOut(order, peer);
  if (awaitingHandshake.length > 0) setImmediate(beginHandshakes);
}

function take(order: Order): void {
  const peer = peerOf(order);
  if (!peer.isSecure || transport.keepsConnectionTo(peer)) carryOut(order, peer);
  else if (awaitingHandshake.push([order, peer]) === 1) setImmediate(beginHandshakes);
}

sendAnswers();
parentPort?.on('message', (orders: Order[]) => orders.forEach(take));
