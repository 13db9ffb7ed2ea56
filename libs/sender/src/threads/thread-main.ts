import { parentPort, workerData } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import { AddressPolicy } from '../address-policy.js';
import { Peer } from '../peer.js';
import { LocalTransport } from '../transport.js';
import type { Answer, Order, ThreadSettings } from './messages.js';

// The program of a sending thread. Its first message, an empty one, says that it is ready.

const { rules, ...settings } = workerData as ThreadSettings;
const transport = new LocalTransport({ ...settings, policy: new AddressPolicy(rules) });
/** Making one that has TLS settings means parsing its certificates. */
const peers = new LRUCache<string, Peer>({ max: 1000 });
const answers: Answer[] = [];

function peerOf({ origin, tls, poolKey }: Order): Peer {
  if (!tls) return new Peer(origin);
  const peer = peers.get(poolKey) ?? new Peer(origin, tls, poolKey);
  peers.set(poolKey, peer);
  return peer;
}

function sendAnswers(): void {
  parentPort?.postMessage(answers.splice(0));
}

async function carryOut(order: Order): Promise<void> {
  const { id, kind, newConnection, startedAt, overTls12, rateLimit } = order;
  const [peer, bytes, at] = [peerOf(order), Buffer.from(order.bytes, 'latin1'), new Date(order.at)];
  const result = await transport.exchange({ kind, peer, bytes, newConnection, startedAt, at, overTls12, rateLimit });
  const body = result.responseBody?.toString('latin1');
  result.responseBody = null;
  const closes = result.statusCode !== null && !transport.keepsConnectionTo(peer);
  if (answers.push({ id, result, body, closes }) === 1) setImmediate(sendAnswers);
}

sendAnswers();
parentPort?.on('message', (orders: Order[]) => orders.forEach((order) => void carryOut(order)));
