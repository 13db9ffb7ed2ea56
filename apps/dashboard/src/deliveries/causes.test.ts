import { expect, it } from 'vitest';
import { explainFailure } from './causes.js';

it("gives a provider's reason in place of advice for a customer's own server", () => {
  expect(explainFailure('http_status', 403, 'S3 answered 403 (AccessDenied). This key may not write there.')).toEqual({
    title: 'S3 answered 403 (AccessDenied)',
    advice: 'This key may not write there.',
  });
  expect(explainFailure('http_status', 403, 'The receiver answered 403. Check it.').advice).toContain('signing secret');
});
