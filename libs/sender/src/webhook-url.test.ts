import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { AddressPolicy } from './address-policy.js';
import { Target } from './target.js';
import { describeUrl, hasUnescapedPassword, parseWebhookUrl, restoreMaskedPassword } from './webhook-url.js';

const strict = new AddressPolicy({ allowedNetworks: [], allowHttp: false });

describe('parsing a webhook URL', () => {
  it.each([
    ['  HTTPS://Example.COM:443/Hook?a=1#part \n', 'https://example.com/Hook?a=1'],
    ['https://example.com', 'https://example.com/'],
    ['https://bücher.example/a b', 'https://xn--bcher-kva.example/a%20b'],
    ['https://my_app.example.com.:8443/', 'https://my_app.example.com.:8443/'],
  ])('tidies %j', (text, href) => {
    expect(parseWebhookUrl(text, strict)).toMatchObject({ ok: true, url: { href } });
  });

  it.each([
    ['example.com/TOKEN', /start with https/],
    ['ftp://example.com/TOKEN', /start with https/],
    ['http://example.com/TOKEN', /use https/],
    ['https:///TOKEN', /valid host/],
    ['https://example.com:99999/TOKEN', /valid host and port/],
    ['https://example.com:0/TOKEN', /port/],
    ['https://a..example.com/TOKEN', /host name/],
    ['https://{host}/TOKEN', /host name/],
    [`https://${'a'.repeat(64)}.example/TOKEN`, /host name/],
    [`https://${'a.'.repeat(130)}example/TOKEN`, /host name/],
    [`https://${'a'.repeat(5000)}.example/TOKEN`, /2048/],
    [`https://example.com/TOKEN${'é'.repeat(400)}`, /2048/],
    ['https://example.com/TO\nKEN', /control/],
    ['https://example.com/TOKEN\ud800', /malformed/],
    ['https://user:***@example.com/TOKEN', /mask/],
    ['https://127.0.0.1/TOKEN', /public address/],
    ['https://2130706433/TOKEN', /public address/],
    ['https://0x7f.1/TOKEN', /public address/],
    ['https://[::ffff:10.0.0.1]/TOKEN', /public address/],
  ])('refuses URL %# with a reason that does not quote it', (text, reason) => {
    const parsed = parseWebhookUrl(text, strict);
    expect(parsed).toEqual({ ok: false, reason: expect.stringMatching(reason) });
    expect(JSON.stringify(parsed)).not.toContain('TOKEN');
  });

  it('leaves an http host name to be judged when it is sent, if some network is allowed', () => {
    const policy = new AddressPolicy({ allowedNetworks: ['10.0.0.0/8'], allowHttp: false });
    expect(parseWebhookUrl('http://billing.internal/', policy).ok).toBe(true);
    expect(parseWebhookUrl('http://10.0.0.1/', policy).ok).toBe(true);
    expect(parseWebhookUrl('http://1.1.1.1/', policy)).toEqual({ ok: false, reason: 'must use https' });
  });

  it('accepts again, unchanged, whatever it has accepted, and gives a path that can be sent', () => {
    const tail = fc.string({
      unit: fc.oneof(fc.constantFrom(...'/?#%@:\\ .'), fc.string({ unit: 'binary', maxLength: 1 })),
    });
    fc.assert(
      fc.property(tail, (text) => {
        const parsed = parseWebhookUrl(`https://example.com/${text}`, strict);
        fc.pre(parsed.ok);
        expect(parseWebhookUrl(parsed.url.href, strict)).toEqual(parsed);
        expect(new Target(parsed.url.href).address.path).toMatch(/^\/[!-~]*$/);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('a password in a URL', () => {
  const current = 'https://ann:s%40cret@example.com/hook';

  it('shows only in the href', () => {
    expect(describeUrl(current)).toEqual({
      href: current,
      masked: 'https://ann:***@example.com/hook',
      origin: 'https://example.com',
      sha256: describeUrl('https://ann:other@example.com/hook').sha256,
    });
    expect(describeUrl(current).sha256).not.toBe(describeUrl(`${current}2`).sha256);
  });

  it.each([
    ['https://ops:2024#Frost@hooks.example/in', true],
    [' HTTPS://ops:2024/Frost@hooks.example/in', true],
    ['https://ops:443?Frost@hooks.example/in', true],
    ['https://ops:2024\\Frost@hooks.example/in', true],
    ['https://ops:#Frost@hooks.example/in', true],
    ['https://ops:Jack#Frost@hooks.example/in', true],
    ['https://ops:2024%23Frost@hooks.example/in', false],
    ['https://hooks.example:8443/in?to=ann@example.com', false],
    ['http://LocalHost:3000/@ann', false],
    ['http://ann:pw@localhost:3000/@ann', false],
    ['http://[::1]:3000/@ann', false],
    ['http://billing/@ann', false],
    ['http://ann:pw@billing:8080/in', false],
  ])('seems to be unescaped in %s: %s', (text, unescaped) => {
    expect(hasUnescapedPassword(text)).toBe(unescaped);
  });

  it('is kept when the masked URL is saved back, also with another path', () => {
    expect(restoreMaskedPassword(describeUrl(current).masked, current)).toBe(current);
    expect(restoreMaskedPassword(' https://ann:***@example.com/new ', current)).toBe(
      'https://ann:s%40cret@example.com/new',
    );
  });

  it.each([
    'https://ann:***@example.org/hook',
    'https://ann:***@example.com:8443/hook',
    'http://ann:***@example.com/hook',
    'https://bob:***@example.com/hook',
    'https://ann:new@example.com/hook',
    'not a URL',
  ])('is not put into %s', (submitted) => {
    expect(restoreMaskedPassword(submitted, current)).toBe(submitted);
  });
});
