import { expect, it } from 'vitest';
import { accountFrom } from './account-from.js';

it.each([
  ['Key', { in: 'key' }],
  ['header:X-Tenant', { in: 'header', name: 'X-Tenant' }],
  ['Header: tenant', { in: 'header', name: 'tenant' }],
  ['header:', undefined],
  ['tenant', undefined],
])('reads KAFKA_ACCOUNT_FROM=%s', (text, expected) => {
  expect(accountFrom.parse(text)).toEqual(expected);
});
