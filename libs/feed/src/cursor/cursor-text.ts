import { createHmac } from 'node:crypto';
import { Cipher, invalidField } from '#platform';
import type { Place } from './place.js';

export interface FeedCursor {
  /** The reader has had every message of the account up to here. */
  readonly readUpTo: Place;
  /** The last message that it had. Reading goes on from here if a restore undid only what came later. */
  readonly lastMessage: Place;
  /** How many of the account's messages had left for the archive when the cursor was given out. */
  readonly archivedMessages: number;
}

/** Every number takes the same room, so that a cursor's length says nothing. */
const NUMBER_BYTES = 6;

/** Writes and reads one account's cursors. Positions count all accounts' events, so they are encrypted. */
export class CursorText {
  private readonly cipher: Cipher;

  constructor(key: Buffer, accountId: string) {
    this.cipher = new Cipher([createHmac('sha256', key).update(accountId).digest()]);
  }

  write({ readUpTo, lastMessage, archivedMessages }: FeedCursor): string {
    const numbers = [readUpTo.position, readUpTo.digest, lastMessage.position, lastMessage.digest, archivedMessages];
    const plain = Buffer.alloc(numbers.length * NUMBER_BYTES);
    numbers.forEach((number, i) => plain.writeUIntBE(number, i * NUMBER_BYTES, NUMBER_BYTES));
    // The first byte names the cipher's format and is not authenticated, so it is left out.
    return this.cipher.seal(plain).subarray(1).toString('base64url');
  }

  read(text: string): FeedCursor {
    const sealed = Buffer.from(text, 'base64url');
    const plain = sealed.toString('base64url') === text && this.cipher.tryOpen(Buffer.concat([Buffer.of(1), sealed]));
    if (!plain) throw invalidField('after', "must be a next_cursor of this account's feed, or now");
    const number = (i: number): number => plain.readUIntBE(i * NUMBER_BYTES, NUMBER_BYTES);
    return {
      readUpTo: { position: number(0), digest: number(1) },
      lastMessage: { position: number(2), digest: number(3) },
      archivedMessages: number(4),
    };
  }
}
