import { expect, it } from 'vitest';
import { withoutPublicPath } from './public-path.js';

it.each([
  ['/webhooks', '/webhooks/v1/me?a=/webhooks', '/v1/me?a=/webhooks'],
  ['/webhooks', '/v1/me', '/v1/me'],
  ['/webhooks', '/webhooks', '/'],
  ['/webhooks', '/webhooks?a=1', '/?a=1'],
  ['/webhooks', '/webhooks-old/v1/me', '/webhooks-old/v1/me'],
  ['/webhooks', '/webhooks/webhooks/v1/me', '/webhooks/v1/me'],
  ['/v1/webhooks', '/v1/webhooks/accounts/a', '/accounts/a'],
  ['/v1/webhooks', '/v1/me', '/v1/me'],
  ['/v1', '/v1/me', '/v1/me'],
  ['/v1', '/v1/v1/me', '/v1/me'],
  ['', '/v1/me', '/v1/me'],
])('under the prefix %j, %s is served as %s', (prefix, url, atRoot) => {
  expect(withoutPublicPath(url, prefix)).toBe(atRoot);
});
