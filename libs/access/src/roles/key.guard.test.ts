import { expect, test } from 'vitest';
import { ForbiddenError } from '#platform';
import type { CallerKey } from './access.js';
import { authorise, authoriseReadOnly } from './key.guard.js';

const admin: CallerKey = {
  id: 'key_1',
  kind: 'key',
  role: 'admin',
  access: 'full',
  accountId: null,
  name: null,
  expiresAt: null,
};
const customer: CallerKey = { ...admin, role: 'account', accountId: 'acct_1' };

test('a route that does not say who may call it is closed, even to an admin', () => {
  expect(() => authorise(admin, undefined, undefined)).toThrow(ForbiddenError);
});

test('an account key is kept out of a route that names no account, even if that route lists its role', () => {
  const access = { roles: ['account'], aboutCaller: false } as const;
  expect(() => authorise(customer, access, undefined)).toThrow(ForbiddenError);
  expect(() => authorise(customer, access, 'acct_1')).not.toThrow();
});

test('a read-only link only reads, and only what an auditor may', () => {
  const forReaders = { roles: ['auditor', 'account'], aboutCaller: false } as const;
  expect(() => authoriseReadOnly('GET', forReaders)).not.toThrow();
  expect(() => authoriseReadOnly('POST', forReaders)).toThrow(ForbiddenError);
  expect(() => authoriseReadOnly('GET', { ...forReaders, roles: ['account'] })).toThrow(ForbiddenError);
});
