import { describe, expect, it } from 'vitest';
import { DAY } from '../text/format.js';
import { findExpiries } from './expiry.js';

const NOW = Date.UTC(2030, 0, 1);
const inDays = (days: number) => new Date(NOW + days * DAY).toISOString();
const found = (...all: unknown[]) =>
  findExpiries(
    all.map((tls): any => ({ tls })),
    NOW,
  ).map(({ what, when }) => `${what} ${when}`);

describe('the warning about a certificate', () => {
  it('begins 30 days before it expires', () => {
    expect(found(null, { expires_at: inDays(30.001) })).toEqual([]);
    expect(found({ expires_at: inDays(30) })).toEqual(['client certificate expires in 30 days']);
  });

  it('covers authorities too, and puts the earliest first', () => {
    expect(found({ expires_at: inDays(0.4) }, { expires_at: null, authority: { expires_at: inDays(-1) } })).toEqual([
      'authority’s certificate has expired',
      'client certificate expires within a day',
    ]);
  });
});
