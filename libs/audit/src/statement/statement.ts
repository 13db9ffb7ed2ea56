import { hash } from 'node:crypto';
import type { Checkpoint } from '../checkpoint/checkpoint.js';
import { isSignatureOf, KEY_ID_BYTES, keyId, type SigningKey } from '../checkpoint/signed-note.js';

// A statement travels as one more signature line of its checkpoint's note, the one place that every verifier of notes,
// exports and receipts passes over.

const NAME = 'pdfrelay-webhooks/statement';
const LINE_START = `— ${NAME} `;
/** What https://c2sp.org/signed-note reserves for signatures of one's own kind. */
const OWN_TYPE = 0xff;
const SIGNATURE_BYTES = 64;

export type Subject = { account_id: string; delivery_id?: never } | { delivery_id: string; account_id?: never };

/** The signer's word for which events, after one position and up to a checkpoint's size, are a subject's. */
export type Statement = Subject & {
  size: number;
  root: string;
  after: number;
  events: number;
  digest: string;
  /** A delivery had so many more events when this was signed, which the checkpoint does not cover. */
  later_events?: number;
};

/** The number and digest of some events, which can be taken up again from those two. The tree binds the positions. */
export class Tally {
  constructor(
    public events: number = 0,
    public digest: string = '',
  ) {}

  add(position: number): void {
    this.events += 1;
    this.digest = hash('sha256', `${this.digest} ${position}`);
  }
}

export function subjectOf(statement: Subject): string {
  return statement.account_id === undefined
    ? `the delivery ${statement.delivery_id}`
    : `the account ${statement.account_id}`;
}

/** It ends in no newline, so it can never pass for the text of a note. */
function signedText(json: string): string {
  return `${NAME}/v1\n${json}`;
}

/** The line to append to the checkpoint's note. */
export function statementLine(statement: Statement, key: SigningKey): string {
  const json = JSON.stringify(statement);
  const bytes = Buffer.concat([keyId(NAME, OWN_TYPE, key.publicKey), key.sign(signedText(json)), Buffer.from(json)]);
  return `${LINE_START}${bytes.toString('base64')}\n`;
}

/** Null if the checkpoint has none, and `invalid` unless one of these keys signed it for this very checkpoint. */
export function statementOf(
  { note, size, root }: Checkpoint,
  publicKeys: readonly Buffer[],
): Statement | 'invalid' | null {
  const [line, ...others] = note.split('\n').filter((one) => one.startsWith(LINE_START));
  if (line === undefined) return null;
  const bytes = Buffer.from(line.slice(LINE_START.length), 'base64');
  const signature = bytes.subarray(KEY_ID_BYTES, KEY_ID_BYTES + SIGNATURE_BYTES);
  const json = bytes.subarray(KEY_ID_BYTES + SIGNATURE_BYTES).toString();
  if (others.length > 0 || !publicKeys.some((key) => isSignatureOf(signedText(json), key, signature))) return 'invalid';
  // These bytes are now known to be the service's own, so they have its shape.
  const statement = JSON.parse(json) as Statement;
  return statement.size === size && statement.root === root ? statement : 'invalid';
}
