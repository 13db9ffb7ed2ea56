import { type Bytes, fromBase64, sha256, toBase64 } from './bytes.js';
import { ReceiptVerificationError } from './failure.js';
import type { ReceiptFile } from './read-receipt.js';

const HASH_BYTES = 32;

/** An event of a delivery, as history holds it. */
export interface ReceiptEvent {
  position: number;
  /** The delivery's id. */
  stream: string;
  version: number;
  type: string;
  account_id: string;
  occurred_at: string;
  actor: string;
  /** Depends on `type`. */
  data: Record<string, unknown>;
}

/** The root that an RFC 6962 audit path leads to, or null if it does not fit that leaf and size. */
async function rootOf(leaf: string, index: number, size: number, path: readonly string[]): Promise<Bytes | null> {
  if (!(index < size)) return null;
  const siblings = path.values();
  let hash = await sha256(0x00, leaf);
  for (let node = index, last = size - 1; last > 0; node = Math.floor(node / 2), last = Math.floor(last / 2)) {
    const isLeft = node % 2 === 0;
    // The last node of a level may have no sibling, and then moves up as it is.
    if (isLeft && node === last) continue;
    const sibling = fromBase64(siblings.next().value ?? '');
    if (sibling?.length !== HASH_BYTES) return null;
    hash = await (isLeft ? sha256(0x01, hash, sibling) : sha256(0x01, sibling, hash));
  }
  return siblings.next().done ? hash : null;
}

function broken(why: string): ReceiptVerificationError {
  return new ReceiptVerificationError('events', why);
}

/** Holds each event to the signed root, and all of them to being one delivery's, from its first and without a gap. */
export async function proveEvents({ events, checkpoint }: ReceiptFile): Promise<[ReceiptEvent, ...ReceiptEvent[]]> {
  const proved: ReceiptEvent[] = [];
  for (const [i, { leaf, proof }] of events.entries()) {
    const position = Number(/^\{"position":([1-9]\d{0,14}),/.exec(leaf)?.[1]);
    const root = await rootOf(leaf, position - 1, checkpoint.size, proof);
    if (!root || toBase64(root) !== checkpoint.root) {
      throw broken(`Event ${i + 1} of the receipt is not in the signed history: it or its proof was changed.`);
    }
    // These bytes are now known to be the service's own, so they have its shape.
    const event = JSON.parse(leaf) as ReceiptEvent;
    if (event.stream !== (proved[0] ?? event).stream) throw broken(`Event ${i + 1} belongs to another delivery.`);
    if (event.version !== i + 1) {
      throw broken(
        `The delivery's event ${i + 1} is missing or out of place: its event ${event.version} stands there.`,
      );
    }
    proved.push(event);
  }
  const [first, ...later] = proved;
  if (first?.type !== 'DeliveryRequested') throw broken('The receipt does not begin with the request for a delivery.');
  return [first, ...later];
}
