import { expect, test } from 'vitest';
import { isListed } from './origins.js';

test.each([
  ['https://App.example.com:443/', 'https://app.example.com', true],
  ['https://app.example.com', 'https://appxexample.com', false],
  ['https://app.example.com', 'https://app.example.com.test', false],
  ['https://app.example.com', 'http://app.example.com', false],
  ['https://app.example.com', 'https://app.example.com:8443', false],
  ['https://*.example.com', 'https://eu.app.example.com', true],
  ['https://*.example.com', 'https://example.com', false],
  ['https://*.example.com', 'https://notexample.com', false],
  ['http://[::1]:*', 'http://[::1]:5173', true],
  ["'self'", 'https://hooks.example.com', true],
  ["'self'", 'null', false],
  ['', 'https://app.example.com', false],
])('%s, and a message from %s: %s', (ancestor, origin, listed) => {
  expect(isListed(origin, [ancestor], 'https://hooks.example.com')).toBe(listed);
});
