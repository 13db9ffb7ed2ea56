import { expect, test } from 'vitest';
import { hideUrls } from './hide-urls.js';

test.each([
  ['https://files.example/a.pdf?signature=abc', 'https://files.example/***'],
  ['HTTPS://files.example:8443?signature=abc', 'HTTPS://files.example:8443/***'],
  ['https://user:pass@word@files.example', 'https://files.example'],
  ['https://files.example/my report.pdf?signature=abc', 'https://files.example/***'],
  ['s3://bucket/key', 's3://bucket/***'],
  ['Get http://[::1]/a or https://b.example/#c now', 'Get http://[::1]/*** or https://b.example/*** now'],
  ['https://hooks.example did not answer', 'https://hooks.example did not answer'],
  ['and/or', 'and/or'],
])('%s is shown as %s', (text, shown) => {
  expect(hideUrls(text)).toBe(shown);
});

test('URLs are hidden at any depth and in names, and other values stay as they are', () => {
  const rest = { pages: 3, error: null };
  expect(hideUrls({ files: [{ 'https://a.example/1': 'https://a.example/2' }], ...rest })).toEqual({
    files: [{ 'https://a.example/***': 'https://a.example/***' }],
    ...rest,
  });
});
