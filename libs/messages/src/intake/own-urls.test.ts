import { expect, it } from 'vitest';
import type { Cipher, Settings } from '#platform';
import { OwnUrls } from './own-urls.js';

it('holds no more memory for a sealed URL than its bytes', () => {
  const cipher = { seal: (text: string) => Buffer.from(text) } as Cipher;
  const urls = new OwnUrls(cipher, { allowedNetworks: [], allowHttp: false } as unknown as Settings);

  expect(urls.judge('https://example.com/').sealed?.buffer.byteLength).toBe(20);
});
