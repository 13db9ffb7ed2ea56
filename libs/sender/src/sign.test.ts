import { createHmac } from 'node:crypto';
import fc from 'fast-check';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it } from 'vitest';
import { generateSecret, Signer } from './sign.js';

const body = Buffer.from('{"event":"job.completed"}');
const hmac = (secret: string, bytes: Buffer) => createHmac('sha256', secret).update(bytes).digest('hex');

function verify(verifier: Webhook, signer: Signer, bytes = body): void {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const headers = {
    'webhook-id': 'dlv_1',
    'webhook-timestamp': timestamp,
    'webhook-signature': signer.standardSignature('dlv_1', timestamp, bytes),
  };
  verifier.verify(bytes, headers, { jsonParse: false });
}

describe('signing', () => {
  it('generates whsec_ secrets of 32 random bytes', () => {
    expect(generateSecret()).toMatch(/^whsec_[A-Za-z0-9+/]{43}=$/);
    expect(generateSecret()).not.toBe(generateSecret());
  });

  it('agrees with the HMAC-SHA256 test vector of RFC 4231', () => {
    expect(new Signer('Jefe', null).pdfRelaySignature(Buffer.from('what do ya want for nothing?'))).toBe(
      '5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843',
    );
  });

  it('signs any bytes so that both kinds of verifier accept the same whsec_ secret', () => {
    fc.assert(
      fc.property(fc.uint8Array({ minLength: 8, maxLength: 64 }), fc.uint8Array(), (key, bytes) => {
        const secret = `whsec_${Buffer.from(key).toString('base64')}`;
        const signer = new Signer(secret, null);
        verify(new Webhook(secret), signer, Buffer.from(bytes));
        expect(signer.pdfRelaySignature(Buffer.from(bytes))).toBe(hmac(secret, Buffer.from(bytes)));
      }),
      { seed: 1 },
    );
  });

  it.each(['an imported secret, spaces and all', 'QUJDREVGR0hJSktMTU5PUA==', 'whsec_not-base64_at-all!'])(
    'uses the bytes of %j as a raw Standard Webhooks key',
    (secret) => verify(new Webhook(secret, { format: 'raw' }), new Signer(secret, null)),
  );

  it('is refused by a verifier that has another secret', () => {
    expect(() => verify(new Webhook(generateSecret()), new Signer(generateSecret(), null))).toThrow(/signature/);
  });

  it('carries both standard signatures during an overlap, and keeps its own header on the old secret', () => {
    const [current, previous] = [generateSecret(), generateSecret()];
    const signer = new Signer(current, previous);
    verify(new Webhook(current), signer);
    verify(new Webhook(previous), signer);
    expect(signer.pdfRelaySignature(body)).toBe(hmac(previous, body));
  });
});
