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

useSmallBufferPools();

const { rules, ...settings } = workerData as ThreadSettings;
const transport = new LocalTransport({ ...settings, policy: new AddressPolicy(rules) });
/** Making one that has TLS settings means parsing its certificates. */
const peers = new LRUCache<string, Peer>({ max: 1000 });
const answers: Answer[] = [];
const awaitingHandshake: [Order, Peer][] = [];

function peerOf({ origin, tls, poolKey }: Order): Peer {
  if (!tls) return new Peer(origin);
  const peer = peers.get(poolKey) ?? new Peer(origin, tls, poolKey);
  peers.set(poolKey, peer);
  return peer;
}

function sendAnswers(): void {
  parentPort?.postMessage(answers.splice(0));
}

function answer(id: number, peer: Peer, result: AttemptResult): void {
  const body = result.responseBody?.toString('latin1');
  result.responseBody = null;
  const closes = result.statusCode !== null && !transport.keepsConnectionTo(peer);
  if (answers.push({ id, result, body, closes }) === 1) setImmediate(sendAnswers);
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
