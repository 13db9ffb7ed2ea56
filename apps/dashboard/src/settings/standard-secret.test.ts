import { describe, expect, it } from 'vitest';
import { standardSecret } from './standard-secret.js';

describe('the Standard Webhooks form of a secret', () => {
  it.each([
    ['whsec_QUJDRA==', 'whsec_QUJDRA=='],
    ['whsec_QUJDRA', 'whsec_QUJDRA=='],
    ['ABCD', 'whsec_QUJDRA=='],
    ['whsec_a-b', 'whsec_d2hzZWNfYS1i'],
  ])('of %s is %s', (secret, standard) => {
    expect(standardSecret(secret)).toBe(standard);
  });
});
