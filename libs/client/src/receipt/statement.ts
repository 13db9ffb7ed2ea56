import { type Bytes, concat, fromBase64, sha256, toHex } from './bytes.js';
import { ReceiptVerificationError } from './failure.js';
import { isSignedBy, KEY_ID_BYTES, keyId } from './keys.js';
import type { ReceiptEvent } from './prove-events.js';
import type { ReceiptFile } from './read-receipt.js';

export const STATEMENT_NAME = 'pdfrelay-webhooks/statement';
const LINE_START = `— ${STATEMENT_NAME} `;
/** What https://c2sp.org/signed-note reserves for signatures of one's own kind. */
const OWN_TYPE = 0xff;
const JSON_START = KEY_ID_BYTES + 64;

/** The signer's word for which events, after one position and up to the checkpoint's size, are the delivery's. */
export interface ReceiptStatement {
  delivery_id: string;
  size: number;
  root: string;
  after: number;
  events: number;
  digest: string;
  /** The delivery had so many more events, which the checkpoint does not cover. */
  later_events?: number;
}

function statementBytes(note: string): Bytes[] {
  const lines = note.split('\n').filter((line) => line.startsWith(LINE_START));
  return lines.map((line) => fromBase64(line.slice(LINE_START.length)) ?? concat());
}

function parse(bytes: Bytes): ReceiptStatement {
  return JSON.parse(new TextDecoder().decode(bytes.slice(JSON_START))) as ReceiptStatement;
}

/** For a receipt that has just come from the service: a sentence if its witnesses are behind. It checks nothing. */
export function partialReceiptWarning({ checkpoint }: { checkpoint: { note: string } }): string | null {
  const [bytes] = statementBytes(checkpoint.note);
  const later = bytes && parse(bytes).later_events;
  return later ? seenOnlyInPart(later) : null;
}

export function seenOnlyInPart(laterEvents: number): string {
  const later = laterEvents === 1 ? '1 later event' : `${laterEvents} later events`;
  return `The witnesses have seen only part of this delivery: the receipt lacks its ${later}.`;
}

/** Holds the events to the receipt's statement, and that to the key which signed the checkpoint. Null if it has none. */
export async function checkStatement(
  { note, size, root }: ReceiptFile['checkpoint'],
  publicKey: Bytes,
  events: readonly [ReceiptEvent, ...ReceiptEvent[]],
): Promise<ReceiptStatement | null> {
  const [bytes, ...others] = statementBytes(note);
  if (!bytes) return null;
  const message = concat(`${STATEMENT_NAME}/v1\n`, bytes.slice(JSON_START));
  const isGenuine =
    others.length === 0 &&
    toHex(bytes.slice(0, KEY_ID_BYTES)) === (await keyId(STATEMENT_NAME, OWN_TYPE, publicKey)) &&
    (await isSignedBy(publicKey, bytes.slice(KEY_ID_BYTES, JSON_START), message));
  // Bytes that are known to be the service's own have its shape.
  const statement = isGenuine && parse(bytes);
  if (!statement || statement.size !== size || statement.root !== root || statement.delivery_id !== events[0].stream) {
    throw new ReceiptVerificationError('statement', 'The statement was changed, or belongs to another receipt.');
  }
  let digest = '';
  for (const { position } of events) digest = toHex(await sha256(`${digest} ${position}`));
  if (digest === statement.digest && events.length === statement.events) return statement;
  throw new ReceiptVerificationError(
    'statement',
    `The receipt is not complete: it holds ${events.length} of the ${statement.events} events in its statement.`,
  );
}
