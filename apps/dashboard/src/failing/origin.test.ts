import { expect, it } from 'vitest';
import { originOf } from './origin.js';

it.each([
  ['hooks.example.com', 'https://hooks.example.com'],
  [' HTTPS://user:pw@Hooks.Example.com:443/path?token=1 ', 'https://hooks.example.com'],
  ['hooks.example.com:8443', 'https://hooks.example.com:8443'],
  ['http://[::1]:8080/', 'http://[::1]:8080'],
  ['', undefined],
  ['https://', undefined],
  ['two words', undefined],
  ['ftp://example.com', undefined],
])('the origin of "%s" is %s', (text, origin) => {
  expect(originOf(text)).toBe(origin);
});
