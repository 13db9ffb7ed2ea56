import { sha256, toHex } from './bytes.js';
import { ReceiptVerificationError } from './failure.js';
import { parsePublicKey, parseWitnessKey, requireEd25519 } from './keys.js';
import { openNote } from './open-note.js';
import { isComplete, isReshaped, type ProvedFacts, summarise, whatIsNotProved, whatIsProved } from './plain-words.js';
import { proveEvents } from './prove-events.js';
import { readReceipt } from './read-receipt.js';
import { checkStatement } from './statement.js';

/** What you bring to the check. None of it may come from the receipt. */
export interface ReceiptTrust {
  /** The key that signs checkpoints, in base64; several if it has changed. */
  publicKey: string | readonly string[];
  /** Verifier keys, as `name+id+key`. Each of these witnesses must have cosigned. */
  witnesses?: readonly string[];
}

/** Its sentences quote what customers and receivers wrote, so show them as text. */
export interface VerifiedReceipt extends ProvedFacts {
  deliveryId: string;
  accountId: string;
  /** Its statement says that the delivery had no other event. False for a receipt without one. */
  complete: boolean;
  /** An attempt sent something made from `body`, such as a template's result, and not `body` itself. */
  reshaped: boolean;
  /** The outcome, in a line. */
  summary: string;
  proves: string[];
  doesNotProve: string[];
}

/** Checks the text or bytes of a receipt offline. Rejects with a `ReceiptVerificationError` unless all of it holds. */
export async function verifyReceipt(file: string | Uint8Array, trust: ReceiptTrust): Promise<VerifiedReceipt> {
  await requireEd25519();
  const publicKeys = [trust.publicKey].flat().map(parsePublicKey);
  const witnesses = await Promise.all((trust.witnesses ?? []).map(parseWitnessKey));
  const receipt = readReceipt(file);
  const checkpoint = await openNote(receipt.checkpoint, publicKeys, witnesses);
  const events = await proveEvents(receipt);
  const [{ stream, account_id, data }] = events;
  if (receipt.body !== null && toHex(await sha256(receipt.body)) !== data.body_sha256) {
    throw new ReceiptVerificationError('body', 'The body in the receipt is not the one that was sent: it was changed.');
  }
  const statement = await checkStatement(receipt.checkpoint, parsePublicKey(checkpoint.publicKey), events);
  const facts: ProvedFacts = { events, body: receipt.body, checkpoint, statement };
  return {
    deliveryId: stream,
    accountId: account_id,
    complete: isComplete(facts),
    reshaped: isReshaped(facts),
    summary: summarise(facts),
    proves: whatIsProved(facts),
    doesNotProve: whatIsNotProved(facts),
    ...facts,
  };
}
