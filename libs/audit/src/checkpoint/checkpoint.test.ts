import { describe, expect, it } from 'vitest';
import { leafHash } from '../tree/hashes.js';
import { asCheckpoint, checkpointOfNote, makeCheckpoint, signerOf, whyUntrusted } from './checkpoint.js';
import { isSignedBy, SigningKey } from './signed-note.js';

const key = new SigningKey(Buffer.alloc(32, 1));
const otherKey = new SigningKey(Buffer.alloc(32, 2));
const head = { size: 12, root: leafHash('a root') };
const signed = makeCheckpoint(head, key);

describe('a signed note', () => {
  it('is byte for byte the example in the documentation of golang.org/x/mod/sumdb/note', () => {
    const example = new SigningKey(Buffer.from('AYEKFALVFGyNhPJEMzD1QIDr+Y7hfZx09iUvxdXHKDFz', 'base64').subarray(1));
    const text =
      "If you think cryptography is the answer to your problem,\nthen you don't know what your problem is.\n";
    const signature = 'x08go/ZJkuBS9UG/SffcvIAQxVBtiFupLLr8pAcElZInNIuGUgYN1FFYC2pZSNXgKvqfqdngotpRZb6KE6RyyBwJnAM=';
    const note = `${text}\n— PeterNeumann ${signature}\n`;
    expect(example.signNote('PeterNeumann', text)).toBe(note);
    expect(isSignedBy(note, 'PeterNeumann', example.publicKey)).toBe(true);
    expect(isSignedBy(note.replace('think', 'know'), 'PeterNeumann', example.publicKey)).toBe(false);
  });
});

describe('a checkpoint', () => {
  it('states the origin, the size and the root, a line each', () => {
    expect(signed.note).toMatch(/^pdfrelay-webhooks\n12\n[\w+/]{43}=\n\n— pdfrelay-webhooks [\w+/]{91}=\n$/);
  });

  it('is trusted under the key that signed it, also with a witness signature beside it', () => {
    const cosigned = { ...signed, note: signed.note + otherKey.signNote('witness', 'x\n').slice(3) };
    expect(signerOf(cosigned, [otherKey.publicKey, key.publicKey])).toEqual(key.publicKey);
  });

  it.each([
    ['is unsigned', makeCheckpoint(head, null), /not signed, so anyone/],
    ['was signed by another key', makeCheckpoint(head, otherKey), /not signed by a trusted key/],
    ['only claims our key', { ...makeCheckpoint(head, otherKey), public_key: signed.public_key }, /not valid/],
    ['has another size than its note', { ...signed, size: 11 }, /other than the one in its note/],
    ['has a changed note', { ...signed, size: 11, note: signed.note.replace('\n12\n', '\n11\n') }, /not valid/],
  ])('is not trusted when it %s', (_, checkpoint, reason) => {
    expect(whyUntrusted(checkpoint, [key.publicKey])).toMatch(reason);
  });

  it('can be read back from JSON and from its bare note', () => {
    expect(asCheckpoint(JSON.parse(JSON.stringify(signed)))).toEqual(signed);
    expect(checkpointOfNote(signed.note)).toEqual({ ...signed, public_key: null });
    for (const value of [null, 'x', {}, { ...signed, size: -1 }, { ...signed, root: 'AAAA' }]) {
      expect(asCheckpoint(value)).toBeNull();
    }
  });
});
