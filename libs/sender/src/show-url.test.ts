import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { showUrl } from './show-url.js';
import { describeUrl } from './webhook-url.js';

describe('showing a URL', () => {
  it.each([
    ['https://API_KEY@hooks.example/in?token=abc', 'https://***@hooks.example/in?token=***'],
    ['https://ann:pw@hooks.example:8443/in?a=1&b=x=y', 'https://***:***@hooks.example:8443/in?a=***&b=***'],
    ['https://:pw@hooks.example/in', 'https://:***@hooks.example/in'],
    ['https://hooks.example/in?TOKEN&VE9LRU4=&VE9LRQ==', 'https://hooks.example/in?***&***&***'],
    ['https://ops:2024/Frost@hooks.example/in', 'https://ops:2024/***'],
    ['https://hooks.example/in', 'https://hooks.example/in'],
    ['https://hooks.example', 'https://hooks.example'],
  ])('without credentials, %s is %s', (href, shown) => {
    expect(showUrl(href, 'credentials')).toBe(shown);
  });

  it('hides any user name, password and query value, or else just the password', () => {
    const secret = fc.string().map((text) => `HUSH${text}HUSH`);
    fc.assert(
      fc.property(secret, secret, secret, (user, password, value) => {
        const url = new URL('https://hooks.example/in');
        url.username = user;
        url.password = password;
        url.searchParams.set('token', value);
        const { masked } = describeUrl(url.href);
        expect(showUrl(url.href, 'password')).toBe(masked);
        for (const href of [url.href, masked]) {
          expect(showUrl(href, 'credentials')).toBe('https://***:***@hooks.example/in?token=***');
        }
      }),
      { seed: 1 },
    );
  });
});
