import fc from 'fast-check';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it } from 'vitest';
import { secretWarning } from './secret-warning.js';
import { generateSecret, Signer } from './sign.js';

/** Whether the library, given `form`, verifies what is signed with `secret`. */
function libraryVerifies(form: string, secret: string): boolean {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = new Signer(secret, null).standardSignature('dlv_1', timestamp, Buffer.from('{}'));
  const headers = { 'webhook-id': 'dlv_1', 'webhook-timestamp': timestamp, 'webhook-signature': signature };
  try {
    new Webhook(form).verify('{}', headers);
    return true;
  } catch {
    return false;
  }
}

const offeredFor = (secret: string) => /give it (\S+) instead/.exec(secretWarning(secret) ?? '')?.[1];

describe('the warning about an imported secret', () => {
  it.each([
    ['no padding', 'whsec_QUJDREVGR0hJSktMTU5PUA'],
    ['half of its padding', 'whsec_QUJDREVGR0hJSktMTU5PUA='],
    ['stray bits at its end', 'whsec_QUJDREVGR0hJSktMTU5PUB=='],
    ['URL-safe base64', 'whsec_QUJD-_VGR0hJSktMTU5P'],
    ['no base64', 'whsec_not base64 at all!'],
    ['a space after it', 'whsec_QUJDREVGR0hJSktMTU5P '],
    ['a space before it', ' whsec_QUJDREVGR0hJSktMTU5P'],
  ])('offers a form that works for one with %s', (_, secret) => {
    expect(libraryVerifies(secret, secret)).toBe(false);
    expect(libraryVerifies(offeredFor(secret) ?? '', secret)).toBe(true);
  });

  it('offers the padded form of an unpadded one', () => {
    expect(offeredFor('whsec_QUJDREVGR0hJSktMTU5PUA')).toBe('whsec_QUJDREVGR0hJSktMTU5PUA==');
  });

  it('is not given for a generated secret, or one that does not start with whsec_', () => {
    expect([generateSecret(), 'a secret of our own making'].map(secretWarning)).toEqual([null, null]);
  });

  it('is given exactly when the library cannot verify with the secret', () => {
    const encoded = fc.string({ unit: fc.constantFrom(...'AAAAQQQQgggwww09+/=-'), minLength: 10, maxLength: 16 });
    fc.assert(
      fc.property(encoded, (text) => {
        const secret = `whsec_${text}`;
        expect(secretWarning(secret) === null).toBe(libraryVerifies(secret, secret));
        expect(libraryVerifies(offeredFor(secret) ?? secret, secret)).toBe(true);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
