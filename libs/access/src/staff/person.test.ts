import { expect, test } from 'vitest';
import { loadSettings } from '#platform';
import { groupsOf, nameOf, roleOf } from './person.js';

const ENV = {
  DATABASE_URL: 'postgres://localhost/none',
  OIDC_ISSUER: 'https://id.example.com',
  OIDC_CLIENT_ID: 'webhooks',
  OIDC_CLIENT_SECRET: 'secret',
  OIDC_ROLES: 'Help Desk = support, cn=admins=Admin,',
};
const oidcWith = (env: object) => loadSettings({ ...ENV, ...env }, { databaseOnly: true }).oidc!;

test('the strongest role of the groups wins, and a group must match whole', () => {
  const { roles } = oidcWith({});
  expect(roleOf(['Help Desk', 'cn=admins'], roles)).toBe('admin');
  expect(roleOf(groupsOf({ sub: '1', groups: 'Help Desk' })!, roles)).toBe('support');
  expect(roleOf(groupsOf({ sub: '1', groups: 'not cn=admins' })!, roles)).toBeUndefined();
  expect(groupsOf({ sub: '1' })).toBeNull();
});

test.each([
  [{ OIDC_ISSUER: '' }, 'OIDC_ISSUER is required with OIDC_CLIENT_ID'],
  [{ OIDC_ISSUER: 'http://localhost.example.com' }, 'OIDC_ISSUER must be an https URL'],
  [{ OIDC_ROLES: 'customers=account' }, 'OIDC_ROLES must be'],
  [{ OIDC_ROLES: 'admin' }, 'OIDC_ROLES must be'],
])('%o is refused at the start', (env, message) => {
  expect(() => oidcWith(env)).toThrow(message);
});

test('a name is one line that keeps the address, however long it is', () => {
  expect(nameOf({ sub: '1', name: ' Ada\0\nKing ', email: 'ada@example.com' })).toBe('Ada King <ada@example.com>');
  expect(nameOf({ sub: '1', name: 7 })).toBe('1');
  expect(nameOf({ sub: '1', name: 'x'.repeat(999), preferred_username: 'ada' })).toMatch(/^x{250} <ada>$/);
});
