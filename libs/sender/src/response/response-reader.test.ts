import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ResponseReader } from './response-reader.js';

/** `|` stands for CR LF. The bytes arrive `step` at a time, and then the connection closes. */
function read(text: string, step = Infinity) {
  const bytes = Buffer.from(text.replaceAll('|', '\r\n'), 'latin1');
  const reader = new ResponseReader();
  for (let at = 0; at < bytes.length; at += step) reader.read(bytes.subarray(at, at + step));
  reader.end();
  const { statusCode, unreadable, idleMs } = reader;
  return { statusCode, unreadable, idleMs, body: reader.body?.toString('latin1') ?? '' };
}

const OK = 'HTTP/1.1 200 OK|';
const SIZED = 'Content-Length: 2||ok';
const CHUNKED = 'Transfer-Encoding: chunked||';

it.each([
  ['a length', OK + SIZED],
  ['chunks, an extension and a trailer', `${OK}${CHUNKED}1;a=b|o|01|k|0|X: y||`],
  ['no reason phrase', `HTTP/1.1 200|${SIZED}`],
  ['interim responses', `${'HTTP/1.1 100 Continue||HTTP/1.1 103 Hints|Link: <a>||'.repeat(50)}${OK}${SIZED}`],
  ['20 KiB of headers', `${OK}X: ${'a'.repeat(20_480)}|${SIZED}`],
  ['HTTP/1.0 that offers keep-alive', `HTTP/1.0 200 OK|Connection: Keep-Alive|${SIZED}`],
])('reads a 200 with %s, and keeps the connection', (_, text) => {
  for (const step of [Infinity, 1, 7])
    expect(read(text, step)).toMatchObject({ statusCode: 200, body: 'ok', idleMs: 1500 });
});

it.each([
  ['bare line feeds', 'HTTP/1.1 200 OK\nContent-Length: 2\n\nok', 'ok'],
  ['an empty line first', `|${OK}${SIZED}`, 'ok'],
  ['a byte order mark first', `\xef\xbb\xbf${OK}${SIZED}`, 'ok'],
  ['no empty line after 100 Continue', `HTTP/1.1 100 Continue|${OK}${SIZED}`, 'ok'],
  ['a broken header in an interim response', `HTTP/1.1 103 Hints|\0\r\0||${OK}${SIZED}`, 'ok'],
  ['a folded header', `${OK}X: a| b|${SIZED}`, 'ok'],
  ['a line that is no header', `${OK}Warning in line 3|${SIZED}`, 'ok'],
  ['a space before a colon', `${OK}Content-Length : 2||okay`, 'ok'],
  ['control bytes in a header', `${OK}Set-Cookie: \0\r\x7f|${SIZED}`, 'ok'],
  ['both framings', `${OK}Content-Length: 1|${CHUNKED}2|ok|0||`, 'ok'],
  ['two lengths', `${OK}Content-Length: 2|Content-Length: 3||ok`, 'ok'],
  ['a negative length', `${OK}Content-Length: -40||ok`, 'ok'],
  ['no length', `${OK}|ok`, 'ok'],
  ['a body cut short', `${OK}Content-Length: 9||ok`, 'ok'],
  ['bytes after the body', `${OK}${SIZED}HTTP/1.1 500 No||`, 'ok'],
  ['a negative chunk size', `${OK}${CHUNKED}2|ok|-4|0||`, 'ok'],
  ['a chunk longer than its size', `${OK}${CHUNKED}2|okay|0||`, 'ok'],
  ['chunks announced and not used', `${OK}${CHUNKED}one\ntwo`, 'one\ntwo'],
  ['HTTP/1.0', `HTTP/1.0 200 OK|${SIZED}`, 'ok'],
  ['Connection: close', `${OK}Connection: TE, Close|${SIZED}`, 'ok'],
  ['more headers than are read', `${OK}X: ${'a'.repeat(300_000)}`, ''],
])('reads a 200 with %s, and does not keep the connection', (_, text, body) => {
  for (const step of [Infinity, 1, 7]) expect(read(text, step)).toMatchObject({ statusCode: 200, body, idleMs: 0 });
});

it.each([
  ['HTTP/1.1 204 No Content||', 1500],
  ['HTTP/1.1 204 No Content|Content-Length: 2||', 0],
  ['HTTP/1.1 204 No Content|Keep-Alive: timeout=5||', 3000],
  ['HTTP/1.1 204 No Content|Keep-Alive: timeout=1||', 0],
  ['HTTP/1.1 204 No Content|Keep-Alive: timeout=999||', 60_000],
])('keeps the connection after %s for %d ms', (text, idleMs) => {
  expect(read(text)).toMatchObject({ statusCode: 204, idleMs });
});

it.each(['200 OK|', 'SSH-2.0', 'HTTP/1.1 2000 OK|', `hello|${OK}|`, 'HTTP/1.1 100 Continue||'.repeat(20_000)])(
  'finds no status in text that has no final status line (%#)',
  (text) => expect(read(text)).toMatchObject({ statusCode: null, unreadable: 'not_http', idleMs: 0 }),
);

it('lets nothing after the status line change the status, and reads the same however the bytes are split', () => {
  const known = fc.constantFrom('|', '||', '\n', ' ', '0', '2', '-1', SIZED, CHUNKED, 'Content-Length: ', OK);
  const rest = fc.array(fc.oneof({ arbitrary: known, weight: 4 }, fc.string({ unit: 'binary-ascii' })));
  fc.assert(
    fc.property(fc.integer({ min: 200, max: 599 }), rest, fc.integer({ min: 1, max: 20 }), (status, parts, step) => {
      const text = `HTTP/1.1 ${status} X|${parts.join('')}`;
      expect(read(text).statusCode).toBe(status);
      expect(read(text, step)).toEqual(read(text));
      expect(read(`${text}x`).idleMs > 0 && read(text).idleMs > 0).toBe(false);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
