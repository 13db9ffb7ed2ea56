import fc from 'fast-check';
import pg from 'pg';
import { expect, test } from 'vitest';
import { parseDatabaseUrl } from './database-url.js';

// Nothing connects: a client is made only to see how `pg` reads the result.
const BASE = 'postgres://user:secret@db.invalid/hooks';
const parse = (query: string, env = {}) => parseDatabaseUrl(`${BASE}?${query}`, env);

test.each([
  ['', {}, null],
  ['uselibpqcompat=true&sslmode=prefer', {}, null],
  ['sslmode=disable', { PGSSLMODE: 'require' }, 'disable'],
  ['ssl=false', {}, 'disable'],
  ['ssl=true', {}, 'verify-full'],
  ['ssl=no-verify', {}, 'no-verify'],
  ['sslmode=prefer', {}, 'verify-full'],
  ['sslmode=require', {}, 'verify-full'],
  ['sslmode=require&uselibpqcompat=true', {}, 'require'],
  ['sslrootcert=/ca.pem', {}, 'verify-full'],
  ['channel_binding=require', {}, 'verify-full'],
  ['', { PGSSLMODE: 'require' }, 'verify-full'],
  ['', { PGSSLMODE: 'disable' }, 'disable'],
])('"%s" with %j has the mode %s', (query, env, mode) => {
  const { connectionString, tlsIfOffered } = parse(query, env);

  expect([new URL(connectionString).searchParams.get('sslmode'), tlsIfOffered]).toEqual([mode, mode === null]);
});

test.each([
  ['ssl_mode=verify-full', 'the parameter ssl_mode, which is not one of'],
  ['currentSchema=hooks', 'the parameter currentSchema, which is not one of'],
  ['sslmode=verify_full', 'sslmode in DATABASE_URL must be one of'],
  ['sslmode=verify-full&sslmode=disable', 'sslmode more than once'],
  ['sslmode=no-verify&sslrootcert=system', 'needs sslmode=verify-full'],
  ['schema=', 'schema in DATABASE_URL must be the name'],
  [`schema=${'é'.repeat(32)}`, '63 bytes'],
  ['connect_timeout=5s', 'connect_timeout in DATABASE_URL must be a whole number'],
  ['sslmode=require # a comment', 'write # / ? as'],
])('"%s" is refused', (query, message) => {
  expect(() => parse(query)).toThrow(message);
});

test.each(['top?secret=1', 'top/secret', 'top#secret', '123?secret'])('the password %s is refused unquoted', (word) => {
  expect(() => parseDatabaseUrl(`postgres://user:${word}@db.invalid/hooks`, {})).toThrow(/^DATABASE_URL (?!.*secret)/);
});

test("each parameter of another program's URL acts, or has a warning", () => {
  expect(parse('schema=Web+hooks&connect_timeout=15&pgbouncer=true&connection_limit=1')).toMatchObject({
    connectionString: BASE,
    schema: 'Web hooks',
    connectTimeoutMs: 15_000,
    warnings: [expect.stringMatching(/^pgbouncer .* no effect/), expect.stringContaining('DATABASE_POOL_SIZE')],
  });
});

test('a password and a socket reach pg as they were written', () => {
  const password = fc.oneof(
    fc.string({ minLength: 1 }).map((text) => [encodeURIComponent(text), text]),
    fc.stringMatching(/^[x-z %@:+]{1,8}$/).map((text) => [text, text]),
  );
  fc.assert(
    fc.property(password, ([written, meant]) => {
      const { connectionString } = parseDatabaseUrl(`postgres://user:${written}@/hooks?host=/run/my db`, {});
      expect(new pg.Client({ connectionString })).toMatchObject({ password: meant, host: '/run/my db' });
    }),
    { seed: 1 },
  );
});
