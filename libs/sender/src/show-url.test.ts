import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { showUrl } from './show-url.js';
import { describeUrl } from './webhook-url.js';

describe('showing a URL', () => {
  it('hides all but the origin, or else just the password', () => {
    const secret = fc.string().map((text) => `HUSH${text}HUSH`);
    fc.assert(
      fc.property(secret, secret, secret, (user, password, value) => {
        const url = new URL('https://hooks.example/in');
        url.username = user;
        url.pathname = value;
        url.password = password;
        url.searchParams.set('token', value);
        const { masked } = describeUrl(url.href);
        expect(showUrl(url.href, 'password')).toBe(masked);
        for (const href of [url.href, masked]) {
          expect(showUrl(href, 'credentials')).toBe('https://hooks.example');
        }
      }),
      { seed: 1 },
    );
  });
});
