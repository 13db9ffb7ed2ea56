import { expect, it } from 'vitest';
import { Cipher, DecryptionError } from './cipher.js';

const [first, second] = [Buffer.alloc(32, 1), Buffer.alloc(32, 2)];

it('seals with its first key and opens with any', () => {
  const sealed = new Cipher([first, second]).seal('whsec_é');
  expect(sealed.includes('whsec_')).toBe(false);
  expect(new Cipher([second, first]).openText(sealed)).toBe('whsec_é');
  expect(() => new Cipher([second]).open(sealed)).toThrow(DecryptionError);
});

it('refuses a value that was changed or cut', () => {
  const cipher = new Cipher([first]);
  const sealed = cipher.seal('secret');
  for (let i = 1; i < sealed.length; i++) {
    expect(() => cipher.open(Buffer.from(sealed.map((byte, at) => (at === i ? byte ^ 1 : byte))))).toThrow(
      DecryptionError,
    );
    expect(() => cipher.open(sealed.subarray(0, i))).toThrow(DecryptionError);
  }
});
