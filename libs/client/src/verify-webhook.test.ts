import { createHmac, generateKeyPairSync, sign } from 'node:crypto';
import fc from 'fast-check';
import { Webhook } from 'standardwebhooks';
import { describe, expect, expectTypeOf, it } from 'vitest';
import { verifyWebhook, WebhookVerificationError } from './verify-webhook.js';

const SECRET = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;
const OTHER = `whsec_${Buffer.alloc(32, 8).toString('base64')}`;
const PAYLOAD = { event: 'job.completed', timestamp: '2025-01-15T10:30:02Z', data: { job_id: 'job_é😀' } };
const BODY = JSON.stringify(PAYLOAD);
const BODY_ONLY = { header: 'x-pdfrelay-signature' } as const;

/** Signed by the Standard Webhooks library, so that these tests do not share our reading of its specification. */
function signed({ body = BODY, secret = SECRET, at = new Date(), raw = false } = {}): Record<string, string> {
  return {
    'webhook-id': 'dlv_1',
    'webhook-timestamp': String(Math.floor(at.getTime() / 1000)),
    'webhook-signature': new Webhook(secret, raw ? { format: 'raw' } : undefined).sign('dlv_1', at, body),
    'x-pdfrelay-signature': createHmac('sha256', secret).update(body).digest('hex'),
  };
}

function refusal(verify: () => unknown): string {
  try {
    verify();
    return 'accepted';
  } catch (error) {
    if (error instanceof WebhookVerificationError) return error.reason;
    throw error;
  }
}

describe('verifyWebhook', () => {
  it('returns the payload, typed by its event', () => {
    const payload = verifyWebhook(BODY, signed(), SECRET);
    expect(payload).toEqual(PAYLOAD);
    if (payload.event === 'job.completed') expectTypeOf(payload.data.job_id).toBeString();
  });

  it('takes the body as a Buffer, a view into a larger buffer, or an ArrayBuffer', () => {
    const view = new TextEncoder().encode(`..${BODY}..`).subarray(2, -2);
    for (const body of [Buffer.from(BODY), view, view.slice().buffer]) {
      expect(verifyWebhook(body, signed(), SECRET)).toEqual(PAYLOAD);
    }
  });

  it('takes headers as Headers, in upper case, or as lists', () => {
    const entries = Object.entries(signed());
    const upper = Object.fromEntries(entries.map(([name, value]) => [name.toUpperCase(), value]));
    const lists = Object.fromEntries(entries.map(([name, value]) => [name, [value]]));
    for (const headers of [new Headers(signed()), upper, lists])
      expect(verifyWebhook(BODY, headers, SECRET)).toEqual(PAYLOAD);
  });

  it('accepts any of several secrets, and passes over those that are not set', () => {
    for (const options of [{}, BODY_ONLY]) {
      expect(verifyWebhook(BODY, signed(), [OTHER, null, undefined, '', SECRET], options)).toEqual(PAYLOAD);
      expect(refusal(() => verifyWebhook(BODY, signed(), [OTHER], options))).toBe('wrong_signature');
    }
  });

  it('accepts either secret alone while a rotation overlaps', () => {
    const at = new Date();
    const both = [OTHER, SECRET].map((secret) => signed({ secret, at })['webhook-signature']).join(' ');
    const headers = { ...signed({ at }), 'webhook-signature': `v1a,unknown ${both}` };
    for (const secret of [SECRET, OTHER]) expect(verifyWebhook(BODY, headers, secret)).toEqual(PAYLOAD);
  });

  it.each(['an imported secret, with spaces', 'whsec_not base64 at all!', 'QUJDREVGR0hJSktMTU5PUA=='])(
    'uses the bytes of the imported secret %j as the key',
    (secret) => expect(verifyWebhook(BODY, signed({ secret, raw: true }), secret)).toEqual(PAYLOAD),
  );

  it('refuses a body in which any byte was changed', () => {
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 1, max: 255 }), fc.constantFrom({}, BODY_ONLY), (at, flip, options) => {
        const body = Buffer.from(BODY);
        body[at % body.length] ^= flip;
        expect(refusal(() => verifyWebhook(body, signed(), SECRET, options))).toBe('wrong_signature');
      }),
      { seed: 1 },
    );
  });

  it('refuses a changed id or time', () => {
    const now = String(Math.floor(Date.now() / 1000));
    const old = signed({ at: new Date(0) });
    expect(refusal(() => verifyWebhook(BODY, { ...old, 'webhook-timestamp': now }, SECRET))).toBe('wrong_signature');
    expect(refusal(() => verifyWebhook(BODY, { ...signed(), 'webhook-id': 'dlv_2' }, SECRET))).toBe('wrong_signature');
  });

  it.each([
    [300, undefined, 'accepted'],
    [301, undefined, 'stale'],
    [-301, undefined, 'stale'],
    [3600, 3600, 'accepted'],
    [0, NaN, 'stale'],
  ])('judges a request %d s old, with a tolerance of %s, as %s', (age, toleranceSeconds, expected) => {
    const now = new Date('2025-01-15T10:30:00Z');
    const headers = signed({ at: new Date(now.getTime() - age * 1000) });
    expect(refusal(() => verifyWebhook(BODY, headers, SECRET, { now, toleranceSeconds }))).toBe(expected);
  });

  it('trusts the signature that has no time limit only when told to', () => {
    const headers = { 'X-PdfRelay-Signature': signed()['x-pdfrelay-signature'] };
    expect(() => verifyWebhook(BODY, headers, SECRET)).toThrow("pass { header: 'x-pdfrelay-signature' }");
    expect(verifyWebhook(BODY, headers, SECRET, BODY_ONLY)).toEqual(PAYLOAD);
  });

  it.each(['webhook-id', 'webhook-timestamp', 'webhook-signature'])('names a missing %s', (name) => {
    expect(() => verifyWebhook(BODY, { ...signed(), [name]: undefined }, SECRET)).toThrow(`no ${name} header`);
  });

  it('calls a signature of the wrong length malformed, where timingSafeEqual would throw', () => {
    for (const change of [(text: string) => text.slice(0, 10), (text: string) => `${text}00`]) {
      const headers = signed();
      for (const name of ['webhook-signature', 'x-pdfrelay-signature']) headers[name] = change(headers[name]);
      expect(refusal(() => verifyWebhook(BODY, headers, SECRET))).toBe('malformed_header');
      expect(refusal(() => verifyWebhook(BODY, headers, SECRET, BODY_ONLY))).toBe('malformed_header');
    }
  });

  it('refuses a signed body that is no webhook', () => {
    for (const body of ['', 'null', '{}']) {
      expect(refusal(() => verifyWebhook(body, signed({ body }), SECRET))).toBe('not_a_webhook');
    }
  });

  it("tells the caller's mistakes from a bad request, and says how to fix them", () => {
    expect(() => verifyWebhook(PAYLOAD as any, signed(), SECRET)).toThrow(TypeError);
    expect(() => verifyWebhook(PAYLOAD as any, signed(), SECRET)).toThrow(/a parsed one.*express\.raw/);
    for (const secrets of [undefined, '', []]) {
      expect(() => verifyWebhook(BODY, signed(), secrets)).toThrow('PDFRELAY_WEBHOOK_SECRET');
    }
  });
});

describe('verifyWebhook with a public key', () => {
  function newKeyPair() {
    const { publicKey, privateKey } = generateKeyPairSync('ed25519');
    return {
      whpk: `whpk_${publicKey.export({ type: 'spki', format: 'der' }).subarray(-32).toString('base64')}`,
      addSignature(headers = signed()): Record<string, string> {
        const content = Buffer.from(`${headers['webhook-id']}.${headers['webhook-timestamp']}.${BODY}`);
        const v1a = `v1a,${sign(null, content, privateKey).toString('base64')}`;
        return { ...headers, 'webhook-signature': `${headers['webhook-signature']} ${v1a}` };
      },
    };
  }
  const [ours, other] = [newKeyPair(), newKeyPair()];

  it('accepts either key of a rotation, a key saved with a line end, and the secret as before', () => {
    const headers = other.addSignature(ours.addSignature());
    for (const keys of [ours.whpk, other.whpk, `\ufeff${ours.whpk}\r\n`, SECRET, [OTHER, ours.whpk]]) {
      expect(verifyWebhook(BODY, headers, keys)).toEqual(PAYLOAD);
    }
  });

  it('refuses another key, body or id, and an old request', () => {
    const headers = ours.addSignature();
    expect(refusal(() => verifyWebhook(BODY, headers, other.whpk))).toBe('wrong_signature');
    expect(refusal(() => verifyWebhook(`${BODY} `, headers, ours.whpk))).toBe('wrong_signature');
    expect(refusal(() => verifyWebhook(BODY, { ...headers, 'webhook-id': 'dlv_2' }, ours.whpk))).toBe(
      'wrong_signature',
    );
    expect(refusal(() => verifyWebhook(BODY, ours.addSignature(signed({ at: new Date(0) })), ours.whpk))).toBe('stale');
  });

  it('never takes the public key for a secret, with which anybody could sign', () => {
    const forged = signed({ secret: ours.whpk, raw: true });
    expect(() => verifyWebhook(BODY, forged, ours.whpk)).toThrow(/no v1a signature/);
    expect(refusal(() => verifyWebhook(BODY, forged, [SECRET, ours.whpk], BODY_ONLY))).toBe('wrong_signature');
    expect(() => verifyWebhook(BODY, forged, ours.whpk, BODY_ONLY)).toThrow(TypeError);
    expect(() => verifyWebhook(BODY, forged, ours.whpk.slice(0, -5))).toThrow(TypeError);
  });
});
